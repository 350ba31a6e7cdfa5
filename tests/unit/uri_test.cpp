// URIs as editors write them, on Windows too.
#include "lsp/uri.h"
#include "base/paths.h"

#include "support/catch.h"

namespace tabard::test {

TEST_CASE("a URI gives its path", "[unit]") {
  for (const auto& [uri, path] : {std::pair{"file:///home/a%20b/%C3%A9%23.xml", "/home/a b/\xC3\xA9#.xml"},
                                  {"file:///c%3A/Game/items.xml", "C:/Game/items.xml"},
                                  {"file:///C:/Game/../items.xml", "C:/items.xml"},
                                  {"file:///d:%5CGame%5Citems.xml", "D:/Game/items.xml"},
                                  {"file://c:/items.xml", "C:/items.xml"},
                                  {"file:///c%3a", "C:/"},
                                  {"FILE:/items.xml", "/items.xml"},
                                  {"file://localhost/items.xml", "/items.xml"},
                                  {"file://server/share/items.xml", "//server/share/items.xml"},
                                  {"file:////server/share/items.xml", "//server/share/items.xml"},
                                  {"file:///100%/a+b%2", "/100%/a+b%2"}}) {
    CHECK(path_of_uri(uri).value_or("") == path);
    CHECK(path_of_uri(uri_of_path(path)).value_or("") == path);
  }
  for (const char* uri : {"untitled:1", "git:/a.xml", "file:a.xml", "file:///a%00", "file:///%FF", ""})
    CHECK_FALSE(path_of_uri(uri));
}

TEST_CASE("a path gives its URI", "[unit]") {
  CHECK(uri_of_path("C:/My Game/a#.xml") == "file:///C:/My%20Game/a%23.xml");
  CHECK(uri_of_path("//server/share/a.xml") == "file://server/share/a.xml");
}

}  // namespace tabard::test
