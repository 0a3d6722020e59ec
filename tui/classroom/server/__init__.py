"""The classroom's server. `classroom` admits students to seats; each way in, such as `ssh`, implements `connection`."""
