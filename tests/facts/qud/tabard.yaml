tabard: 1
use: [qud]
tables:
  objects: {optional: true}
  computed:
    from: penetration-computed.csv
    ignore: [p_singlet]
    fields: {pv_minus_av: int, p_at_least_1: real, mean: real, exactly: {type: list<real>, from: "p{0,1,2,3,4,5}"}}
  published:
    from: penetration-published.csv
    fields:
      pv_minus_av: int
      count: {type: int, from: quantity, extract: '(\d+)'}
      comparison: {type: string, from: quantity, extract: '(<=|=)'}
      value: real
functions:
  close:
    args: {found: real, wanted: real}
    value: abs(found - wanted) <= 1e-9 * wanted + 1e-13
rules:
  computed:
    for: computed
    let: {times: "penetrations(pv_minus_av, 0)"}
    require: |
      close(mean(times), mean) and close(chance(times >= 1), p_at_least_1) and len(exactly) == 6 and
      all(close(chance(times == n), exactly[n]) for n in range(0, 5))
  published:
    for: published
    let: {times: "penetrations(pv_minus_av, 0)"}
    require: close(chance(if comparison == "=" then times == count else times <= count), value)
