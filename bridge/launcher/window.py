"""The launcher's window, in Tk. It draws what `sections` describes."""

import signal
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog, font, messagebox, simpledialog, ttk
from types import TracebackType

import structlog

from bridge.errors import UserError
from bridge.files.writing import write_whole
from bridge.install import package
from bridge.launcher import desktop
from bridge.launcher.launcher import Launcher
from bridge.launcher.sections import LauncherButton, LauncherSection, Tone, sections
from bridge.text import Speaker, language_of

ICON = Path(__file__).with_name("icon.png")
REFRESH = 150  # milliseconds
COLOURS: dict[Tone, str] = {"good": "#2e8b47", "waiting": "#c98500", "bad": "#d0342c"}

log = structlog.get_logger()


def open_window(data: Path) -> None:
    """Run Estoc until the GM quits, or bring forward the one that is running. Raises `UserError` with no screen."""
    desktop.prepare()
    try:
        root = tk.Tk(className="Estoc")
    except tk.TclError as error:
        raise UserError(f"Cannot open a window ({error}): run `estoc serve` instead.") from None
    root.withdraw()
    launcher = Launcher(data)
    try:
        window = LauncherWindow(root, launcher)
        if window.start():
            root.mainloop()
    finally:
        launcher.close()


class LauncherWindow:
    """The sections, over a line for mishaps, the log folder and Quit."""

    def __init__(self, root: tk.Tk, launcher: Launcher) -> None:
        self._root, self._launcher = root, launcher
        self._speaker = Speaker(language_of(desktop.windows_language() or str(root.tk.call("::msgcat::mclocale"))))
        self._drawn: dict[LauncherSection, ttk.Frame] = {}
        plain = font.nametofont("TkDefaultFont")
        self._gap = plain.metrics("linespace") // 2
        self._width = plain.measure("0") * 64
        self._bold = font.Font(family=plain.actual("family"), size=plain.actual("size"), weight="bold")
        self._large = font.Font(family=font.nametofont("TkFixedFont").actual("family"), size=24, weight="bold")

        root.title(f"Estoc {package.version()}")
        self._icon = tk.PhotoImage(file=ICON)
        self._small_icon = self._icon.subsample(8)
        root.iconphoto(True, self._icon, self._small_icon)
        root.resizable(False, False)
        root.report_callback_exception = self._show_mishap
        root.protocol("WM_DELETE_WINDOW", self._quit)
        root.createcommand("::tk::mac::Quit", self._quit)
        root.createcommand("::tk::mac::ReopenApplication", self._come_forward)
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: root.quit())
        if root.tk.call("tk", "windowingsystem") == "x11":
            ttk.Style().theme_use("clam")
        self._lay_out()

    def start(self) -> bool:
        """Start the launcher and show the window. Return False if another window has come forward instead."""
        if not self._launcher.start():
            return False
        self._root.after_idle(self._refresh)
        self._root.after_idle(self._root.deiconify)
        return True

    def _lay_out(self) -> None:
        page = ttk.Frame(self._root, padding=2 * self._gap)
        page.pack()
        ttk.Frame(page, width=self._width).pack()
        self._body = ttk.Frame(page)
        self._body.pack(fill="x")
        self._body.columnconfigure(0, weight=1)
        self._mishap = ttk.Label(page, wraplength=self._width, foreground=COLOURS["bad"])
        logs = self._speaker.say("launcher.logs", folder=self._launcher.folder)
        ttk.Label(page, text=logs, wraplength=self._width, font="TkSmallCaptionFont").pack(anchor="w")
        foot = ttk.Frame(page)
        foot.pack(fill="x", pady=(self._gap, 0))
        self._button(foot, "show_logs", partial(desktop.show_folder, self._launcher.folder)).pack(side="left")
        self._button(foot, "quit", self._quit).pack(side="right")

    def _refresh(self) -> None:
        self._root.after(REFRESH, self._refresh)
        if self._launcher.was_called():
            self._come_forward()
        self._draw()

    def _draw(self) -> None:
        """Redraw the sections that have changed. The others keep their focus and their selection."""
        wanted = sections(self._launcher, self._speaker)
        if wanted == list(self._drawn):
            return
        for gone in self._drawn.keys() - wanted:
            self._drawn.pop(gone).destroy()
        self._drawn = {section: self._drawn.get(section) or self._frame(section) for section in wanted}
        for row, frame in enumerate(self._drawn.values()):
            frame.grid(row=row, sticky="ew")
            frame.lift()  # the order of the Tab key

    def _frame(self, section: LauncherSection) -> ttk.Frame:
        frame = ttk.Frame(self._body)
        head = ttk.Frame(frame)
        head.pack(fill="x")
        if section.tone:
            ttk.Label(head, text="● ", foreground=COLOURS[section.tone]).pack(side="left")
        ttk.Label(head, text=section.title, font=self._bold, wraplength=self._width - 3 * self._gap).pack(side="left")
        ttk.Label(frame, text=section.text, wraplength=self._width).pack(anchor="w", pady=(self._gap // 2, 0))
        if section.value:
            field = ttk.Entry(frame, font=self._large if section.is_code else "TkFixedFont", justify="center", width=1)
            field.insert(0, section.value)
            field.configure(state="readonly")
            field.pack(fill="x", pady=(self._gap, 0))
        row = ttk.Frame(frame)
        row.pack(fill="x")
        for name in section.buttons:
            button = self._button(row, name, partial(self._press, name))
            if name == "copy":
                button.configure(command=partial(self._copy, section.value, button))
            button.pack(side="left", padx=(0, self._gap), pady=(self._gap, 0))
        ttk.Separator(frame).pack(fill="x", pady=3 * self._gap // 2)
        return frame

    def _button(self, parent: ttk.Frame, name: str, command: Callable[[], object]) -> ttk.Button:
        return ttk.Button(parent, text=self._speaker.term("launcher_button", name), command=command)

    def _press(self, name: LauncherButton) -> None:
        self._mishap.pack_forget()
        launcher, say = self._launcher, self._speaker.say
        match name:
            case "new_code":
                launcher.new_code()
            case "update_module" | "downgrade":
                launcher.update_module(downgrade=name == "downgrade")
            case "repair":
                launcher.repair()
            case "retry":
                if not launcher.start():
                    self._root.quit()
            case "choose_foundry":
                if folder := filedialog.askdirectory(title=say("launcher.which_folder"), mustexist=True):
                    launcher.choose_foundry(Path(folder))
            case "save_zip":
                if file := filedialog.asksaveasfilename(initialfile="estoc.zip", defaultextension=".zip"):
                    write_whole(Path(file), package.zipped())
            case "choose_port":
                question, now = say("launcher.which_port", usual=str(package.PORT)), launcher.choices.port
                if port := simpledialog.askinteger("Estoc", question, initialvalue=now, minvalue=1024, maxvalue=65535):
                    launcher.choose_port(port)
        self._draw()

    def _copy(self, text: str, button: ttk.Button) -> None:
        self._root.clipboard_clear()
        self._root.clipboard_append(text)
        button.configure(text=self._speaker.say("launcher_button.copied"))
        copy = self._speaker.say("launcher_button.copy")
        self._root.after(1500, lambda: button.winfo_exists() and button.configure(text=copy))

    def _come_forward(self) -> None:
        self._root.deiconify()
        self._root.attributes("-topmost", True)
        self._root.after(REFRESH, self._root.attributes, "-topmost", False)
        self._root.focus_force()

    def _quit(self) -> None:
        if not self._launcher.worlds or messagebox.askokcancel("Estoc", self._speaker.say("launcher.really_quit")):
            self._root.quit()

    def _show_mishap(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Show what went wrong in a button or a refresh, which Tk would print to a console that is not there."""
        known = isinstance(error, UserError | OSError)
        text = str(error) if known else self._speaker.say("launcher.bug", problem=repr(error))
        if text != self._mishap["text"]:
            log.error("the window met an error", exc_info=error)
        self._mishap.configure(text=text)
        self._mishap.pack(after=self._body, anchor="w", pady=(0, self._gap))
