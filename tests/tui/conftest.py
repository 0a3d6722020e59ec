import pytest

HEAD = 'version = 1\ntitle = "Lab"\n[data]\nsample = "mtcars"\n'


@pytest.fixture
def lesson(write):
    def with_steps(*steps, head=HEAD):
        return write(head + "".join(f'[[step]]\ntext = "Do it."\n{step}\n' for step in steps), "lab.toml")

    return with_steps
