inherit LIB_ITEM;

static void create() {
    item::create();
    SetKeyName("axe");
    SetClass(30);
}
