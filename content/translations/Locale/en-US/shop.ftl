shop-buy = Buy { $item }
    .hint =
        { $price ->
            [one] It costs one coin.
           *[other] It costs { $price } coins.
        }
