tabard: 1
use: [tribes]
tables:
  weapons:
    fields: {derived_range: optional<int>, derived_delay_s: optional<real>, derived_atk_per_s: optional<real>, derived_cost: int}
  luck:
    from: lck-cost.csv
    fields: {current_lck: int, cost_of_next: int}
rules:
  cost: {for: weapons, require: cost == derived_cost}
  figures:
    for: weapons
    when: not is_ammunition
    require: range == derived_range and abs(delay - derived_delay_s) < 1e-5 and abs(atk_per_s - derived_atk_per_s) < 1e-4
  luck: {for: luck, require: lck_cost(current_lck) == cost_of_next}
