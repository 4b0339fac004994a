import signal


def pytest_configure():
    # A shell's background job ignores Ctrl+C, and so would the processes that the tests stop with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
