"""macOS: an .app that declares its documents, in a disk image."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from app import DIST, FILE_TYPES, VERSION, package_path

from glmviz.text.translation import ENGLISH, language_codes

APP = DIST / "glmviz.app"
IDENTIFIER = "org.glmviz.glmviz"


def info_plist() -> dict[str, object]:
    kinds = {f"{IDENTIFIER}.{kind.name}": kind for kind in FILE_TYPES}
    return {
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "LSMinimumSystemVersion": os.environ["MACOSX_DEPLOYMENT_TARGET"],  # from build_app.py
        "LSApplicationCategoryType": "public.app-category.education",
        "NSPrincipalClass": "NSApplication",
        "NSHighResolutionCapable": True,
        # macOS tells an app only of those languages of the user's that it lists.
        "CFBundleDevelopmentRegion": ENGLISH,
        "CFBundleLocalizations": language_codes(),
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": identifier,
                "UTTypeDescription": kind.description,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [kind.suffix.removeprefix(".")],
                    "public.mime-type": [kind.mime_type],
                },
            }
            for identifier, kind in kinds.items()
        ],
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": kind.description,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "icon.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [identifier],
            }
            for identifier, kind in kinds.items()
        ],
    }


def pack() -> Path:
    """The image holds the app, and a link to drag it onto. ULMO is LZMA."""
    path = package_path("macos", ".dmg")
    with TemporaryDirectory() as folder:
        subprocess.run(["ditto", APP, Path(folder, APP.name)], check=True)
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-ov", "-volname", "glmviz", "-fs", "HFS+", "-format", "ULMO"]
        subprocess.run(["hdiutil", "create", *options, "-srcfolder", folder, path], check=True)
    return path
