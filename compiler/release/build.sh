#!/usr/bin/env bash
# build.sh SYSTEM TARGET...: builds in build/release/SYSTEM, with a compiler and libraries that it installs beside that.
#   windows  static, against UCRT
#   linux    static but for glibc, of which it needs 2.28
#   latest   clang, libc++, and the newest libraries of conda-forge, or of Debian 13 where those cannot serve
set -euo pipefail
cd "$(dirname "$0")/../.."
export TABARD_RELEASE=$PWD/build/release TABARD_SYSTEM=$1
cores=$(getconf _NPROCESSORS_ONLN)
readonly home=$TABARD_RELEASE/$1 sources=$TABARD_RELEASE/$1-sources cores
shift

tools() {
  [[ ! -d $home-tools/bin ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to install a compiler from conda-forge: see mamba.readthedocs.io." >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$home-tools" --channel conda-forge "$@" >/dev/null
}

# fetch_sources SUITE PACKAGE...: with lists of its own, so that the system's apt is left as it is.
fetch_sources() (
  rm -rf "$sources"
  mkdir -p "$sources"/{lists/partial,cache}
  cd "$sources"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian $1 main" >list
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$PWD/lists"
    -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" source "${@:2}" >/dev/null
  make -s -C re2-*/ REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc 2>/dev/null
)

# build_library FOLDER [CMAKE OPTION...]
build_library() {
  local folder
  folder=$(mktemp -d "$sources/build.XXXXXX")
  { cmake -S "$1" -B "$folder" "${options[@]}" "${@:2}" -DCMAKE_INSTALL_PREFIX="$home-libraries" -DCMAKE_INSTALL_LIBDIR=lib &&
    cmake --build "$folder" --parallel "$cores" --target install; } >"$folder/log" 2>&1 || { cat "$folder/log"; exit 1; }
}

# build_packages NAME...
build_packages() {
  local package
  for package in "$@"; do
    build_library "$sources/$package"-*/ -DCMAKE_CXX_STANDARD=20 -DABSL_ENABLE_INSTALL=ON \
      -D{BUILD_TESTING,FMT_DOC,FMT_TEST,YAML_CPP_BUILD_TESTS,YAML_CPP_BUILD_TOOLS,CATCH_INSTALL_DOCS}=OFF
  done
}

# The versions of the ordinary build, so that the downloads write the same bytes.
released_libraries() {
  fetch_sources bookworm fmtlib pugixml yaml-cpp libyaml re2 libzstd zlib minizip utf8proc
  build_packages fmtlib pugixml yaml-cpp
  build_library compiler/release/libraries -DSOURCES="$sources"
}

# conda-forge builds these for libstdc++, whose strings libc++ cannot take.
latest_libraries() {
  fetch_sources trixie pugixml yaml-cpp abseil re2 catch2
  build_packages pugixml yaml-cpp abseil re2 catch2
}

options=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
libraries=released_libraries
case $TABARD_SYSTEM in
  windows) tools gxx_impl_win-64=13.4 ;;
  linux) tools gxx_impl_linux-64=13.4 sysroot_linux-64=2.28 ;;
  latest)
    tools clangxx libcxx-devel fmt cli11 minizip zlib zstd rapidjson tomlplusplus libutf8proc yaml
    libraries=latest_libraries
    options+=(-DCMAKE_CXX_COMPILER="$home-tools/bin/clang++" -DCMAKE_PREFIX_PATH="$home-libraries;$home-tools"
      -DCMAKE_CXX_FLAGS="-stdlib=libc++ -DFMT_HEADER_ONLY" -DCMAKE_CXX_FLAGS_RELEASE=-O0)
    ;;
esac
[[ $TABARD_SYSTEM == latest ]] || options+=(--toolchain "$PWD/compiler/release/toolchain.cmake")
if [[ ! -f $home-libraries/built ]]; then
  $libraries
  touch "$home-libraries/built"
fi
cmake -S . -B "$home" "${options[@]}" -DTABARD_UNITY=ON -DTABARD_WARNINGS_AS_ERRORS=ON >/dev/null
cmake --build "$home" --parallel "$cores" --target "$@" -- -k 20
