# PyInstaller's description of the app. `build.py` runs it, and PyInstaller supplies the classes.
import sys

import contents
import macos
import notices
import windows
from app import BUILD, FROZEN, HERE

analysis = Analysis(
    [str(HERE / "launcher.py")],
    datas=contents.data(),
    hiddenimports=contents.modules(),
    excludes=contents.UNUSED_MODULES,
    # The workbook reader is run from its file, and script export quotes source.
    module_collection_mode={"glmviz": "pyz+py"},
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(contents.LINUX_LIBRARIES)
files = [entry for entry in analysis.binaries + analysis.datas if contents.is_needed(entry[0])]
# PyInstaller's own loader is in the app too.
licences = notices.write(BUILD, ["PyInstaller", *(entry[0] for entry in analysis.pure + files)])

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="glmviz",
    console=False,
    argv_emulation=False,  # Qt takes macOS's file-open event itself
    **(windows.resources() if sys.platform == "win32" else {}),
)
folder = COLLECT(program, files, [(licences.name, str(licences), "DATA")], name=FROZEN.name)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=macos.APP.name,
        icon=str(BUILD / "icon.icns"),
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.info_plist(),
    )
