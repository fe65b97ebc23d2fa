"""The errors that reach a user as a message."""


class BoardwrightError(Exception):
    """Bad input, or a file that cannot be used. The message gives the cause and what to do."""


class Cancelled(Exception):
    """The user stopped long work."""


class WorkerFault(Exception):
    """An unexpected error in another process. The message is its traceback."""


class Impossible(BoardwrightError):
    """A malformed or senseless action. Unlike a refusal, it cannot be overruled."""
