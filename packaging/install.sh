#!/bin/sh
# Installs glmviz for this user: in the menu of applications, and for a double click on a scene or
# a lesson. With --uninstall it removes all that, and leaves saved work and settings alone.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$data/glmviz-app # the folder called glmviz holds the user's autosaves
entry=$data/applications/glmviz.desktop
types=$data/mime/packages/glmviz.xml
icon=$data/icons/hicolor/scalable/apps/glmviz.svg

case ${1-} in
"")
    mkdir -p "${entry%/*}" "${types%/*}" "${icon%/*}"
    # The old copy goes only once the new one is whole, and this may be the old copy.
    rm -rf "$app.new"
    cp -RP "$here" "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"
    cp "$app/glmviz.xml" "$types"
    cp "$app/glmviz.svg" "$icon"
    # A desktop entry escapes an argument, and then escapes the whole line's backslashes.
    program=$(printf '%s' "$app/glmviz" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$app/glmviz.desktop" && printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
    outcome="glmviz is installed in $app."
    ;;
--uninstall)
    rm -rf "$app" "$entry" "$types" "$icon"
    outcome="glmviz is removed."
    ;;
*)
    echo "usage: $0 [--uninstall]" >&2
    exit 2
    ;;
esac

cd /
mkdir -p "${entry%/*}" "${types%/*}"
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
printf '%s\n' "$outcome"
