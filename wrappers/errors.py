class ToolError(RuntimeError):
    """An outside tool is missing or failed. The message has its name, its error and a remedy."""
