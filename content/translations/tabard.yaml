tabard: 1
doc: A few messages in gettext's format and in Fluent's. German must be complete, and Polish need not be yet.
use: [translations]
params: {complete: [de]}
