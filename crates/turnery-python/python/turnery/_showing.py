"""Showing a scene in a notebook, or in a window."""

import base64
import html
import signal
import socket
import threading

from ._native import Error, Source, Window

#: That of the picture under a notebook's figure.
FIGURE_SIZE = (800, 500)


def figure(page: str, picture: bytes) -> str:
    """The page lies over the picture, which is left where a notebook's viewer takes frames out."""
    width, height = FIGURE_SIZE
    return (
        f'<div style="position:relative;max-width:{width}px">'
        f'<img alt="A 3D scene" width="{width}" height="{height}" '
        'style="display:block;width:100%;height:auto;min-height:360px;object-fit:contain;margin:0" '
        f'src="data:image/png;base64,{base64.b64encode(picture).decode()}">'
        '<iframe title="An interactive 3D scene" allow="fullscreen; clipboard-write" '
        'style="position:absolute;top:0;left:0;width:100%;height:100%;border:0" '
        f'srcdoc="{html.escape(page)}"></iframe></div>'
    )


def show_window(source: Source, size: tuple[int, int]) -> None:
    if threading.current_thread() is not threading.main_thread():
        raise Error("a window can be shown only from the main thread")
    window, (heard, told) = Window(), socket.socketpair()

    # Python cannot run a handler while the window has this thread, but it does write each signal's number.
    def close_on_interrupt() -> None:
        while numbers := heard.recv(16):
            if signal.SIGINT in numbers:
                window.close()

    told.setblocking(False)
    watcher = threading.Thread(target=close_on_interrupt, daemon=True)
    watcher.start()
    earlier = signal.set_wakeup_fd(told.fileno())
    try:
        window.show(source, *size)
    finally:
        signal.set_wakeup_fd(earlier)
        told.close()
        watcher.join()
        heard.close()
