// Generated code compiles after an engine's and a platform's macros, and leaves them as they were.
#ifdef _WIN32
#include <windows.h>
#else
#define OPAQUE 2
#define TEXT(text) u##text
#define near
#endif

// Stand-ins for Unreal's.
#define check(condition)          \
  {                               \
    static_cast<void>(condition); \
  }
#define checkf(condition, ...) check(condition)
#define verify(condition) check(condition)
#define ensure(condition) (!!(condition))
#define PI (3.14F)
#define INDEX_NONE (-1)
#define FORCEINLINE_DEBUGGABLE inline
#define LIKELY(condition) (condition)

#include "odd.h"
#include "shop.h"
#include "tabard/mapped_file.h"

bool use(const odd::Content& content) {
  verify(PI > 3 && OPAQUE == 2);
  const odd::OddRecord record = content.odd()[0];
  const odd::PI_ member = content.ensure_()[0].v();
#ifdef _WIN32
  if (!odd::Content::load(L"odd.tbd") || !odd::Content::open(tabard::runtime::MappedFile::open(L"odd.tbd")))
    return false;
#endif
  return record.verify_() == odd::Content_::OPAQUE_ && (record.check)() == record.PI_() && member == odd::PI_::x;
}
