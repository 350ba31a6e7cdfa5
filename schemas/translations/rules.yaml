rules:
  missing:
    doc: A language lacks some messages, so the game shows the source's text or a bare key. It is told once, with a count.
    severity: note
    each: language in distinct(m.language for m in at_hand(messages))
    when: not any(is_of(language, wanted) for wanted in complete)
    require: len(missing_in(language)) == 0
    at: first(m for m in at_hand(messages) if m.language == language).id
    message: >-
      `{language}` lacks {len(missing_in(language)):,} {if len(missing_in(language)) == 1 then "message" else "messages"},
      starting with `{missing_in(language)[0].id}`
    help: name it in the param `complete` to have each one reported
    examples:
      pass: [{messages: [{language: en, id: axe, text: Axe}, {language: de, id: axe, text: Axt}]}]
      fail:
        - {messages: [{language: en-US, id: axe, text: Axe}, {language: en-US, id: bow, text: Bow}, {language: de, id: axe, text: Axt}]}
        - {messages: [{language: de, id: Axe, text: "", file: de.po}]}

  incomplete:
    doc: A language that the param `complete` names lacks a message.
    each:
      - language in distinct(m.language for m in at_hand(messages) if any(is_of(m.language, wanted) for wanted in complete))
      - message in missing_in(language)
    require: "false"
    at: (messages[language, message.context, message.id] otherwise message).id
    message: "`{language}` lacks the message `{message.id}`"
    examples:
      pass: [{messages: [{language: en, id: axe, text: Axe}, {language: de, id: bow, text: Bogen}]}]
      fail: [{params: {complete: [de]}, messages: [{language: en, id: axe, text: Axe}, {language: de, id: bow, text: Bogen}]}]

  stale:
    doc: A translation's id is not in the source language. It is misspelt, or the game no longer asks for it.
    severity: warning
    for: messages
    when: source_in(system_of(file)) != null and not (system_of(file) == "ftl" and starts_with(id, "-"))
    require: source_of(self) != null
    at: id
    message: "`{language}` has the message `{id}`, but `{source_in(system_of(file))}` does not"
    help: mend its id, or delete it
    examples:
      pass: [{messages: [{language: de, id: Axe, text: Axt, file: de.po}]}]
      fail: [{messages: [{language: en, id: axe, text: Axe}, {language: de, id: "axe:", text: Axt}]}]

  placeholders:
    doc: >-
      A translation asks for a value that its source does not, which can crash the game, or leaves one out. Their order
      matters only where they are unnumbered. A plural's forms may leave values out, except for the last, and a Fluent
      text may do without a variable that only selects. A fuzzy entry is not used by the game, and is not judged.
    for: messages
    let:
      source: >-
        if id_plural == null then source_text(self)
        else first(form for form in [source_of(self).plurals[len(source_of(self).plurals otherwise []) - 1]] if form != null and form != "")
        otherwise if source_text(self) == null then null else id_plural
      is_fluent: system_of(file) == "ftl"
      forms: if len(plurals) > 0 then plurals else [text]
      faulty: >-
        first(forms[i] for i in range(0, len(forms) - 1) if forms[i] != "" and not (
          if is_fluent
          then all(v in variables_in(source) for v in variables_in(text)) and all(v in variables_in(text) for v in variables_in(source, shown = true))
          else keeps_placeholders(source, forms[i], may_omit = i < len(forms) - 1)
            or (i < len(forms) - 1 and keeps_placeholders(source_text(self) otherwise source, forms[i]))))
    when: not fuzzy and source != null and not (is_fluent and starts_with(id, "-"))
    require: faulty == null
    at: text
    message: >-
      the placeholders of `{id}` in `{language}` are {listed(faulty, is_fluent)},
      but its source has {listed(source, is_fluent)}
    examples:
      pass:
        - {messages: [{language: de, id: "%s hits %d", text: "%2$d trifft %1$s", file: de.po}]}
        - {messages: [{language: de, id: One axe, id_plural: "%d axes", text: Eine Axt, plurals: [Eine Axt, "%d Äxte"], file: de.po}]}
        - {messages: [{language: de, id: "%s hits", text: trifft, fuzzy: true, file: de.po}]}
        - {messages: [{language: de, id: HIT_COUNT, text: "{0} Treffer", file: de.po}]}
        - {messages: [{language: de, id: HIT, file: de.po}, {language: de, id: MISS, file: de.po}, {language: de, id: score, text: "{0} Punkte", file: de.po}]}
      fail:
        - {messages: [{language: de, id: "%s hits %d", text: "%d trifft %s", file: de.po}]}
        - {messages: [{language: de, id: One axe, id_plural: "%d axes", text: Eine Axt, plurals: [Eine Axt, "%s Äxte"], file: de.po}]}
        - {messages: [{language: en, id: hi, text: "Hi, {name}"}, {language: de, id: hi, text: "Hallo, {Name}"}]}
        - {messages: [{language: en, id: hi, text: "Hi, { $name }", file: en.ftl}, {language: de, id: hi, text: Hallo, file: de.ftl}]}

  plurals:
    doc: A plural has more or fewer forms than its file's header asks for, so the game may pick one that is not there.
    for: messages
    when: any(form != "" for form in plurals) and not fuzzy
    require: len(plurals) == plural_count
    at: text
    message: >-
      `{id}` has {len(plurals)} forms in `{language}`, but the header
      {if plural_count == null then "has no `Plural-Forms`" else "asks for " + text(plural_count)}
    examples:
      pass: [{messages: [{language: de, id: axe, id_plural: axes, plurals: [Axt, Äxte], plural_count: 2}]}]
      fail: [{messages: [{language: pl, id: axe, id_plural: axes, plurals: [topór, topory], plural_count: 3}]}]

  fuzzy:
    doc: An entry is marked as a guess, so gettext and Godot leave it out.
    severity: note
    for: messages
    require: not fuzzy
    at: fuzzy
    message: "`{id}` is fuzzy in `{language}`, so the game does not use it"
    help: have it reviewed, and take the flag out
    examples:
      pass: [{messages: [{language: de, id: axe, text: Axt}]}]
      fail: [{messages: [{language: de, id: axe, text: Axt, fuzzy: true}]}]

  too-wide:
    doc: A line may not fit where it is shown. It is past its limit in `max_widths` or, without one, far wider than its source.
    severity: note
    for: messages
    let:
      source: source_text(self)
      limit: >-
        min(max_widths[start] for start in max_widths if starts_with(id, start))
        otherwise if source == null or "\n" in source then null else max(floor(width(source) * max_growth), width(source) + 20)
      widest: max(widest_line(form) for form in [text] + plurals)
    when: not fuzzy and limit != null
    require: widest <= limit
    at: text
    message: "`{id}` is {widest} cells wide in `{language}`, which is past {limit}"
    examples:
      pass: [{messages: [{language: de, id: Axe, text: Doppelschneidige Axt, file: de.po}]}]
      fail:
        - {messages: [{language: de, id: Axe, text: "Eine Axt, mit der man Bäume fällt", file: de.po}]}
        - {params: {max_widths: {button.: 4}}, messages: [{language: ja, id: button.ok, text: 了解です}]}
