"""The cause of a failure, which the MCP SDK wraps in groups of exceptions."""


def first_of(error: BaseException) -> BaseException:
    return first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
