"""What someone is told who has not installed the extra."""


def needs_extra(error: ModuleNotFoundError) -> ModuleNotFoundError:
    message = f"upcard.envs needs {error.name}: pip install 'upcard[envs]'"
    return ModuleNotFoundError(message, name=error.name)
