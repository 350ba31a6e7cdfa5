/* The reed cutter's sickle, blessed by the hermit of the fen. */
inherit WEAPON;

#define BLESSING 2

reset(arg) {
  if (arg) return;
  set_name("sickle");
  set_alias("reedcutter");
  set_short("A moon-bright sickle");
  set_long("Its edge has been honed on river stone " +
           "until it shines.\n");
  set_info("A sickle +2 that bites deeper into the undead.\n");
  set_type("slash");
  set_wc(9 + BLESSING);
  set_weight(5);
  set_value(770);
  set_length(24);
  set_enchanted(1);
}
