/* A monster has a WC of its own; only the knife that it clones is a weapon. */
inherit MONSTER;

void create() {
  object knife;
  set_name("poacher");
  set_level(4);
  set_wc(7);

  knife = clone_object("obj/weapon");
  knife->set_name("knife");
  knife->set_short("A skinning knife");
  knife->set_type("slash");
  knife->set_wc(6);
  knife->set_weight(2);
  knife->set_value(140);
  knife->set_length(12);
  move_object(knife, this_object());
}
