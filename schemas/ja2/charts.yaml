charts:
  picking:
    kind: heatmap
    title: The odds of picking each lock
    doc: At one try, when rested. Without a roster, these are the six best mechanics of the profiles.
    for: locks
    each: >-
      name in if count(roster) > 0 then [m.name for m in roster]
      else [p.zNickname for p in best_mechanics(6)]
    when: not placeholder
    x: name
    y: text(ubLockID) + " " + ubEditorName
    value: |
      if count(roster) > 0 then pick_odds(roster[name], self)
      else if ubPickDifficulty == 254 then 0
      else success_odds(profile_pick_chance(first(p for p in best_mechanics(6) if p.zNickname == name), self))
    x_label: merc
    y_label: lock
    percent: true
    marks: [ja2/lock-unopenable, ja2/difficulty-wraps, ja2/lock-trivial]
  disarming:
    kind: line
    title: The odds of disarming, by trap level
    doc: These lines should fall. Where they rise, the edition adds the trap's level when it should subtract it.
    each: ["skill in [20, 50, 80]", "level in range(1, 12)"]
    x: level
    y: success_odds(disarm_chance(skill, skill, 70, 70, 3, level))
    series: explosives {skill}
    x_label: trap level
    y_label: odds
    percent: true

functions:
  best_mechanics:
    doc: The hireable profiles with the highest mechanical skill.
    args: {number: int}
    value: |
      let hired = [p for p in profiles if p.Type <= 3 and p.bLifeMax > 0];
      let ranked = sorted(hired, by = [-p.bMechanical for p in hired]);
      [ranked[i] for i in range(0, min(number, len(ranked)) - 1)]
