#!/bin/sh
# Set up a Windows Python under Wine in .windows, with this checkout installed in it.
set -eu
cd "$(dirname "$0")/.."
home="$PWD/.windows"
packages="$home/python/Lib/site-packages"
export WINEPREFIX="$home/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="

if [ ! -e "$home/ready" ]; then
    command -v micromamba >/dev/null || {
        echo "This needs micromamba, to fetch a Windows Python from conda-forge." >&2
        exit 1
    }
    rm -rf "$home"
    micromamba create -q -y -p "$home/python" --platform win-64 -c conda-forge python=3.11
    rm -rf "$home/python/lib"  # Wine would take it for Lib
    env -u DISPLAY wineboot -i 2>/dev/null
    env -u DISPLAY wine winecfg -v win10 2>/dev/null
    touch "$home/ready"
fi

install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --upgrade --no-compile \
        --target "$packages" --platform win_amd64 --python-version 3.11 --only-binary=:all: "$@"
}
rm -rf build "$home"/*.whl
.venv/bin/python -m build --wheel --no-isolation --outdir "$home" >"$home/build.log" 2>&1
if [ "$home/installed" -nt pyproject.toml ]; then
    install --no-deps "$home"/*.whl
else
    install "$home"/*.whl colorama  # pip judges markers by this system, and so leaves it out
    touch "$home/installed"
fi
rm -rf build
