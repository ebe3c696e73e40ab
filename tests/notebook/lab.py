"""A real JupyterLab in a real browser. Every wait is for a state, never for a length of time."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE = 300  # seconds; only a broken run waits this long
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # or cells out of view are not drawn
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


class Lab:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    @property
    def notebook(self):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook")

    def command(self, name, **args):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, args]
        )

    def open(self, path, kernel=None):
        """Closes all else. Without `kernel`, none is started."""
        self.page.evaluate(
            """async ([path, name]) => {
                for (const widget of [...jupyterapp.shell.widgets("main")]) if (widget.context) widget.dispose();
                const kernelPreference = name ? {name} : {shouldStart: false, canStart: false};
                const panel = await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference});
                await panel.context.ready;
                await panel.revealed;
                if (name) {
                    await panel.sessionContext.ready;
                    await panel.sessionContext.changeKernel({name});
                    await panel.sessionContext.session.kernel.info;
                }
                window.panel = panel;
            }""",
            [path, kernel],
        )

    def run(self, place, source=None):
        """Runs one of the code cells to its end, and gives its output."""
        self.page.evaluate(
            """([place, source]) => {
                const cell = panel.content.widgets.filter(each => each.model.type == "code").at(place);
                if (source != null) cell.model.sharedModel.setSource(source);
                panel.content.activeCellIndex = panel.content.widgets.indexOf(cell);
            }""",
            [place, source],
        )
        self.command("notebook:run-cell")
        return self.notebook.locator(".jp-CodeCell").nth(place).locator(".jp-OutputArea")

    def set_theme(self, theme):
        name = f"JupyterLab {theme.title()}"
        self.command("apputils:change-theme", theme=name)
        self.page.wait_for_function("name => document.body.dataset.jpThemeName == name", arg=name)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


@contextmanager
def running_lab(browser, home, kernels):
    """It serves `home / "files"`. `kernels` gives each kernel's Python and variables by its name."""
    files = {f"settings/@jupyterlab/{name}.jupyterlab-settings": value for name, value in SETTINGS.items()}
    for name, (python, variables) in kernels.items():
        argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": argv, "display_name": name, "language": "python", "env": variables}
        files[f"data/kernels/{name}/kernel.json"] = spec
    for name, value in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(json.dumps(value))
    (home / "files").mkdir()
    folders = {
        "HOME": "",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
    }
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly", f"--ServerApp.root_dir={home / 'files'}"]
    options += [f"--MappingKernelManager.kernel_info_timeout={PATIENCE}"]
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            env=os.environ | {name: str(home / folder) for name, folder in folders.items()},
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not any((home / "runtime").glob("jpserver-*-open.html")):  # written after the address
            assert server.poll() is None and time.monotonic() < deadline, (home / "lab.log").read_text()
            time.sleep(0.1)
        address = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        with browser.new_context(viewport={"width": 1200, "height": 1000}) as context:
            context.set_default_timeout(PATIENCE * 1000)
            page = context.new_page()
            page.goto(f"{address['url']}lab?token={address['token']}")
            page.wait_for_function("window.jupyterapp")
            page.evaluate("async () => { await jupyterapp.restored }")
            yield Lab(page, home / "files")
    finally:
        server.terminate()
        server.wait()
