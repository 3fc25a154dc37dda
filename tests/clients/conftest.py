import pytest

from upcard.solver.compiling import compile_kernels


@pytest.fixture(scope="session", autouse=True)
def compiled_solver():
    """A first compile in mid-test would stall the loop for longer than a client waits for it."""
    compile_kernels()
