params:
  lck_base: {default: 2.0, doc: What each point of luck multiplies the price by.}
  lck_factor: {default: 15.0, doc: "The first point's price, without the offset."}
  lck_offset: {default: 100.0, doc: What is added to every price.}
  lck_cap: {default: 26, min: 0, doc: The luck from which the price no longer rises.}

functions:
  lck_curve:
    doc: The price of the next point of luck, before rounding.
    args: {lck: int}
    value: lck_factor * lck_base ^ cap(lck, 0, lck_cap) + lck_offset
  lck_cost:
    doc: The price of the next point of luck, rounded down.
    args: {lck: int}
    value: floor(lck_curve(lck))
    examples:
      - lck_cost(0) == 115 and lck_cost(2) == 160 and lck_cost(28) == 1006633060
  fits_float:
    doc: Whether a 32-bit float holds this whole number exactly.
    args: {n: int}
    returns: bool
    value: abs(n) <= 2 ^ 24 or (n mod 2 == 0 and fits_float(n div 2))
    examples:
      - fits_float(16777216) and not fits_float(16777217) and fits_float(16777218)

rules:
  curve-falls:
    doc: A point of luck must never cost less than the one before.
    let: {step: "first(n for n in range(1, lck_cap) if lck_curve(n) < lck_curve(n - 1))"}
    require: step == null
    message: the price of luck falls at step {step}, from {lck_cost(step - 1)} to {lck_cost(step)}
    examples:
      pass: [{params: {lck_base: 1}}]
      fail: [{params: {lck_base: 0.5}}]

  curve-overflow:
    doc: A price past the engine's 32-bit integer wraps round, and luck becomes free.
    let: {step: "first(n for n in range(0, lck_cap) if lck_curve(n) > 2147483647)"}
    require: step == null
    message: the price of luck at step {step} is {lck_curve(step):,.0f}, which overflows a 32-bit integer
    help: set `lck_cap` to {step - 1} or less
    examples:
      pass: [{params: {lck_cap: 27}}]
      fail: [{params: {lck_cap: 28}}]

  curve-precision:
    doc: The engine's scripts keep numbers as 32-bit floats, which round large prices.
    severity: note
    let: {step: "first(n for n in range(0, lck_cap) if lck_curve(n) < 1e18 and not fits_float(lck_cost(n)))"}
    require: step == null
    message: from step {step}, a 32-bit float no longer holds the price of luck ({lck_cost(step):,})
    examples:
      pass: [{params: {lck_cap: 22}}]
      fail: [{params: {lck_cap: 23}}]
