#!/usr/bin/env bash
# package.sh BUILD: unpacks the .deb outside the checkout, builds the sample game against it, and checks what rebuilds
# its bundles. Then fetches the runtime alone from git.
set -euo pipefail
build=$1
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
dpkg-deb --extract tabard_*.deb installed
for file in man/man1/tabard.1 bash-completion/completions/tabard zsh/vendor-completions/_tabard \
  fish/vendor_completions.d/tabard.fish tabard/tabard.schema.json; do
  [[ -s installed/usr/share/$file ]] || { echo "the package lacks $file" && exit 1; }
done
cp -r installed/usr/share/doc/tabard/{content,samples/cpp-game,samples/armoury} .
installed/usr/bin/tabard build --pack mud content/mud/saltmarsh -o mud.tbd --quiet
cmake -S cpp-game -B game -G Ninja -DCMAKE_PREFIX_PATH="$work/installed/usr" -DCONTENT="$work/content" >/dev/null

# expect BUNDLES: builds, and compares the bundles that were built with those named.
expect() {
  local built
  built=$(cmake --build game | sed -n 's/.*Building the bundle //p' | sort | xargs)
  [[ $built == "$1" ]] || { echo "built '$built', not '$1'" && exit 1; }
  sleep 0.05
}
expect "alliance armoury dungeon"
(cd game && ./cpp_game) | tee printed.txt
grep -q 'SWORD, the champion can: SWING PARRY$' printed.txt
grep -q '^Mail coif, 45 gold: guards the head$' printed.txt
expect ""
echo "// edited" >>cpp-game/main.cpp
echo "# another project" >>content/mud/tabard.yaml
expect ""
echo "harbour,1,yes,0,0,3" >>content/ja2/doors.csv
expect "alliance"
echo "[{map: new, gridno: 1}]" >content/ja2/doors.yaml
expect "alliance"
installed/usr/bin/tabard dump game/alliance.tbd --table doors | grep '"new"' >/dev/null
rm content/ja2/doors.yaml
expect "alliance"
expect ""

git -C "$root" rev-parse --verify --quiet HEAD >/dev/null 2>&1 || exit 0
mkdir fetching
cat >fetching/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(fetching CXX)
include(FetchContent)
FetchContent_Declare(tabard GIT_REPOSITORY "file://$root" GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(tabard)
add_executable(load "$root/samples/load-bundle/main.cpp")
target_link_libraries(load PRIVATE tabard::runtime)
tabard_add_bundle(doors PROJECT "$work/content/ja2" LAYER "$work/content/ja2" "$work/mod" SET max_kicks=25)
END
mkdir mod
echo "[{map: modded, gridno: 1}]" >mod/doors.yaml
PATH=$work/installed/usr/bin:$PATH cmake -S fetching -B fetched -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON --no-warn-unused-cli >/dev/null
cmake --build fetched >/dev/null
fetched/load game/dungeon.tbd
installed/usr/bin/tabard dump fetched/doors.tbd --table doors | grep '"modded"' >/dev/null
