functions:
  placeholders_in:
    doc: >-
      The placeholders of a text as they are written: printf's, `{name}`, `{0}`, `{:d}` and `{ $name }`. `%%`, `{{`, a
      URL and a percentage such as `100%ig` are none. Of an ICU plural or select, only the arguments count.
    args: {text: string}
    value: >-
      if matches(text, '(?s).*\{\s*\w+\s*,\s*(plural|select).*')
      then find_all(text, '(?:=\d+|zero|one|two|few|many|other|male|female)\s*\{|(\{\s*\w+\s*[,}])')
      else find_all(text, 'https?://[^\s{]+|%%|\{\{|\d%(?:-|\pL\pL)|(%(?:\d+\$|\(\w+\))?[-+#0]*\d*(?:\.\d+)?(?:ll|[lhz])?[sdiufxXeEgGc@]|\{\s*\$?[\pL\pN_.-]*\s*(?:[:!,][^{}]*)?\})')
    examples:
      - placeholders_in("%1$s%% of {0:F1}, {{x}} and { $who }") == ["%1$s", "{0:F1}", "{ $who }"]
      - len(placeholders_in("5% sure, 100%ig, http://a.example/x%20s")) == 0
  has_bare_percent:
    doc: Whether a text has a `%` that printf would take for the start of a placeholder, and is not meant as one.
    args: {text: string}
    value: >-
      len(find_all(replace(text, "%%", ""), "%")) > len([p for p in placeholders_in(text) if starts_with(p, "%")])
    examples:
      - has_bare_percent("%d% done") and not has_bare_percent("%d%% done")
  is_unnumbered:
    args: {placeholder: string}
    value: matches(placeholder, '%[^$(]*|\{\s*([:!].*)?\}')
  argument_of:
    doc: What a placeholder asks the game for. `position` counts the unnumbered ones before it.
    args: {placeholder: string, position: int}
    value: >-
      let name = first(find_all(placeholder, '^[%{]\s*[$(]?([\pL\pN_.-]+)'));
      let kind = if matches(placeholder, '.*[diuxX]') then "d" else if matches(placeholder, '.*[feEgG]') then "f"
        else first(find_all(placeholder, '.$'));
      if starts_with(placeholder, "{") then "{" + (name otherwise text(position)) + "}"
      else "%" + (if is_unnumbered(placeholder) then text(position + 1) else name) + "$" + kind
  arguments_of:
    doc: All that a text asks for, so that `%s %i` and `%2$d %1$s` are the same.
    args: {text: string}
    value: >-
      let found = placeholders_in(text);
      let unnumbered = [p for p in found if is_unnumbered(p)];
      sorted(distinct([argument_of(unnumbered[i], i) for i in range(0, len(unnumbered) - 1)]
                      + [argument_of(p, 0) for p in found if not is_unnumbered(p)]))
    examples:
      - arguments_of("%s %i") == arguments_of("%2$d %1$s") and arguments_of("%s %d") != arguments_of("%d %s")
      - arguments_of("{} {:d}") == arguments_of("{1} {0}")
  variables_in:
    doc: The variables of a Fluent text. With `shown`, only those that it prints, and does not just choose a variant by.
    args: {text: string, shown: {type: bool, default: false}}
    value: >-
      let expressions = find_all(text, '\{((?:"(?:[^"\x5c\n]|\x5c.)*"|[^{}">])*[>}]?)');
      distinct(name for e in expressions if not (shown and ends_with(e, "->"))
               for name in find_all(e, '"(?:[^"\x5c]|\x5c.)*"|(\$[a-zA-Z](?:-?\w)*)'))
    examples:
      - variables_in("$5 for { NUMBER($n) } { $g ->\n *[a] {$x}\n}") == ["$n", "$g", "$x"]
      - variables_in("{ $g ->\n *[a] {$x}\n}", shown = true) == ["$x"]
  keeps_placeholders:
    doc: >-
      Whether a text asks for just what its source does. With `may_omit`, for no more than that. Qt's `%1` counts where
      the source has one.
    args: {source: string, text: string, may_omit: {type: bool, default: false}}
    value: >-
      let wanted = arguments_of(source);
      let asked = arguments_of(text);
      let source_order = [p for p in placeholders_in(source) if matches(p, '\{[:!].*')];
      let order = [p for p in placeholders_in(text) if matches(p, '\{[:!].*')];
      let is_printf = any(starts_with(one, "%") for one in wanted);
      let source_numbers = if is_printf or "://" in source then [] else sorted(distinct(find_all(source, '%[1-9]')));
      let numbers = sorted(distinct(find_all(text, '%[1-9]')));
      all(one in wanted for one in asked) and (may_omit or asked == wanted)
      and not (is_printf and has_bare_percent(text) and not has_bare_percent(source))
      and (len(source_numbers) == 0 or numbers == source_numbers or (may_omit and all(n in source_numbers for n in numbers)))
      and (order == source_order or sorted(order) != sorted(source_order))
    examples:
      - keeps_placeholders("{a} {b}", "{b} {a}") and not keeps_placeholders("{:d} {:s}", "{:s} {:d}")
      - keeps_placeholders("%1 of %2", "%2, %1") and not keeps_placeholders("%1 of %2", "%1 von %3")
      - keeps_placeholders("Player 1%s", "Spieler 1 %s") and not keeps_placeholders("%d%% done", "%d% fertig")
  listed:
    doc: A text's placeholders or, with `is_fluent`, its variables, for a message.
    args: {text: string, is_fluent: bool}
    value: >-
      let usual = placeholders_in(text);
      let found = if is_fluent then variables_in(text) else if len(usual) == 0 then find_all(text, '%[1-9]')
        else usual + [sign for sign in ["%"] if has_bare_percent(text)];
      if len(found) == 0 then "none" else "`" + join(found, "`, `") + "`"
