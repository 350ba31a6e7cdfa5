<items>
  <weapon id="dagger" name="Dagger" price="30" damage="1d4"/>
  <weapon id="maul" name="Maul" price="120" damage="2d6+2" hands="2"/>
  <armour id="coif" name="Mail coif" price="45" covers="head" defence="2"/>
  <potion id="tonic" name="Tonic" price="15" heals="2d4" sips="3"/>
</items>
