shop-buy = { $item } kaufen
    .hint =
        { $price ->
            [one] Das kostet eine Münze.
           *[other] Das kostet { $price } Münzen.
        }
