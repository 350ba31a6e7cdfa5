#!/usr/bin/env bash
# Writes build/packages from the ordinary build, build/tabard.vsix, and those of build.sh.
set -euo pipefail
cd "$(dirname "$0")/../.."
readonly packages=$PWD/build/packages release=$PWD/build/release stage=$PWD/build/release/stage
version=$(build/tabard --version)
readonly version=${version##* }
readonly linux=tabard-$version-linux-x86_64 windows=tabard-$version-windows-x86_64
readonly linked=(libpugixml-dev libyaml-cpp-dev libcli11-dev libfmt-dev rapidjson-dev libre2-dev unicode-data libzstd-dev libminizip-dev
  zlib1g-dev libyaml-dev libutf8proc-dev libtomlplusplus-dev mingw-w64-common)

notices() {
  echo "The downloads of tabard hold these libraries, each given here with the notice of its Debian package."
  echo "mingw-w64 is in the one for Windows alone. GCC's own libraries are used under its Runtime Library Exception."
  local package
  for package in "${linked[@]}"; do
    printf '\n======== %s ========\n\n' "${package%-dev}"
    cat "/usr/share/doc/$package/copyright"
  done
}

rm -rf "$packages" "$stage"
mkdir -p "$packages" "$stage/$windows"
notices >"$packages/NOTICES.txt"

cmake --install "$release/linux" --strip --prefix "$stage/$linux" >/dev/null
cp "$packages/NOTICES.txt" "$stage/$linux"
tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -czf "$packages/$linux.tar.gz" "$linux"

"$release/windows-tools/bin/x86_64-w64-mingw32-strip" -o "$stage/$windows/tabard.exe" "$release/windows/tabard.exe"
cp "$packages/NOTICES.txt" build/compiler/shell/tabard-completion.ps1 "$stage/$windows"
cp -r "$stage/$linux/share/doc/tabard" "$stage/$windows/manual"
(cd "$stage/$windows" && zip -qrX "$packages/$windows.zip" .)

cpack --config build/CPackConfig.cmake -B "$stage" >/dev/null
cp "$stage"/*.deb "$packages"
cp build/tabard.vsix "$packages/tabard-$version.vsix"
cd "$packages"
sha256sum -- * >"$stage/SHA256SUMS"
mv "$stage/SHA256SUMS" .
ls -sh1
