"""What any scene is built from: jobs, a cache, a command table, dialogs and bars. It needs no terminal."""
