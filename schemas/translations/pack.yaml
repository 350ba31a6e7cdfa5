tabard: 1
doc: >-
  Every message in every language, from gettext's PO files and Fluent's. It finds what is missing or stale, and
  placeholders and plurals that would break at run time.
use: [placeholders.yaml, rules.yaml]

params:
  source_language:
    default: en
    doc: >-
      The language that the others are translated from. `en` matches `en-US` and `en_us` too, and, except in PO files,
      any other region. Where it has no file, a message's id is its source text.
  complete:
    type: list<string>
    default: []
    doc: The languages that must have every message. `pt` covers `pt-BR`.
  max_widths:
    type: map<int>
    default: {}
    doc: By how their ids start, the most cells that a line of some messages may take. Chinese characters take two.
  max_growth:
    default: 3.0
    doc: How many times as wide as its source any other message may be, once it is 20 cells wider.

tables:
  messages:
    doc: One record for each entry, plural or untranslated too.
    from: "**/*.{po,ftl}"
    key: [language, context, id]
    fields:
      language: string
      context: {type: string, default: ""}
      id: string
      text: {type: string, default: "", doc: "Empty where it is not translated. Of a plural, the first form."}
      id_plural: optional<string>
      plurals: list<string>
      plural_count: {type: optional<u8>, doc: How many forms the file's header asks for.}
      fuzzy: {type: bool, default: false}
      file: {type: string, from: $path, only: []}

functions:
  is_of:
    doc: Whether a language is this one, or a region of it.
    args: {language: string, wanted: string}
    value: starts_with(replace(lower(language), "_", "-") + "-", replace(lower(wanted), "_", "-") + "-")
    examples:
      - is_of("en_US", "en") and is_of("pt-BR", "pt_br") and not is_of("eng", "en")
  system_of:
    doc: "`po`, `ftl` or `other`. A game may use several, each with its own source."
    args: {file: string}
    value: if ends_with(file, ".po") then "po" else if ends_with(file, ".ftl") then "ftl" else "other"
  source_in:
    doc: The source language as those files spell it, or null. Of several regions, that with the most messages.
    args: {system: string}
    value: >-
      let regions = [l for l in distinct(m.language for m in at_hand(messages) if system_of(m.file) == system) if is_of(l, source_language)];
      first(l for l in regions if is_of(source_language, l))
      otherwise first(l for l in regions if is_of(l, "en-US"))
      otherwise if system == "po" or not known(messages) then null
      else first(sorted(regions, [-len([m for m in at_hand(messages) if m.language == l]) for l in regions]))
  source_of:
    doc: The same message in the source language, or null.
    args: {m: messages}
    value: >-
      let language = source_in(system_of(m.file));
      if language == null then null else messages[language, m.context, m.id]
  is_key:
    doc: Whether an id looks like a name for a text, and not like the text.
    args: {id: string}
    value: matches(id, '[\w-]+([._/:][\w-]+)+|[A-Z0-9]+')
  has_keys:
    doc: Whether most ids of the PO files are such names. The rest are then no source texts either.
    value: (mean(number(is_key(m.id)) for m in at_hand(messages) if system_of(m.file) == "po") otherwise 0) > 0.5
  source_text:
    doc: What a message is a translation of. Null where that is not known, since its id is only a key.
    args: {m: messages}
    value: >-
      let source = source_of(m);
      if source != null and source.text != "" and source.language != m.language then source.text
      else if system_of(m.file) == "ftl" or is_key(m.id) then null
      else if system_of(m.file) == "po" and (source != null or source_in("po") == null and not has_keys()) then m.id
      else null
  is_translated:
    args: {m: messages}
    value: m.text != "" and all(form != "" for form in m.plurals)
  missing_in:
    doc: >-
      The source's messages that a language lacks or, where the source has no file, its own that are empty. Fluent's
      terms are each language's own affair.
    args: {language: string}
    value: >-
      let systems = distinct(system_of(m.file) for m in at_hand(messages) if m.language == language);
      [m for system in systems for m in at_hand(messages)
       if m.language == (source_in(system) otherwise language)
       and system_of(m.file) == system and language != source_in(system)
       and (system == "po" or m.text != "") and not (system == "ftl" and starts_with(m.id, "-"))
       and (messages[language, m.context, m.id] == null or not is_translated(messages[language, m.context, m.id]))]
  widest_line:
    args: {text: string}
    value: max(width(line) for line in split(text, "\n")) otherwise 0
    examples:
      - widest_line("axe\n剣と盾") == 6 and widest_line("") == 0
