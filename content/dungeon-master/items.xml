<?xml version="1.0" encoding="UTF-8"?>
<!-- The original game's figures, decoded from its data; they agree with ScummVM's. -->
<items>
  <item name="ITEM000">
    <label>BARE HANDS</label>
    <class>0</class>
    <combo>2</combo>
  </item>
  <item name="ITEM001">
    <label>EYE OF TIME</label>
    <class>130</class>
    <combo>43</combo>
    <damages>2</damages>
    <weight>1</weight>
    <energy>0</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM002">
    <label>STORMRING</label>
    <class>131</class>
    <combo>7</combo>
    <damages>2</damages>
    <weight>1</weight>
    <energy>0</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM003">
    <label>TORCH</label>
    <class>0</class>
    <combo>5</combo>
    <damages>8</damages>
    <weight>11</weight>
    <energy>2</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM004">
    <label>FLAMITT</label>
    <class>112</class>
    <combo>6</combo>
    <damages>10</damages>
    <weight>12</weight>
    <energy>80</energy>
    <shootAttack>40</shootAttack>
  </item>
  <item name="ITEM005">
    <label>STAFF OF CLAWS</label>
    <class>129</class>
    <combo>8</combo>
    <damages>16</damages>
    <weight>9</weight>
    <energy>7</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM006">
    <label>BOLT BLADE</label>
    <class>113</class>
    <combo>9</combo>
    <damages>49</damages>
    <weight>30</weight>
    <energy>110</energy>
    <shootAttack>66</shootAttack>
  </item>
  <item name="ITEM007">
    <label>FURY</label>
    <class>0</class>
    <combo>10</combo>
    <damages>55</damages>
    <weight>47</weight>
    <energy>20</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM008">
    <label>THE FIRESTAFF</label>
    <class>255</class>
    <combo>11</combo>
    <damages>25</damages>
    <weight>24</weight>
    <energy>10</energy>
    <shootAttack>255</shootAttack>
  </item>
  <item name="ITEM009">
    <label>DAGGER</label>
    <class>2</class>
    <combo>12</combo>
    <damages>10</damages>
    <weight>5</weight>
    <energy>19</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM010">
    <label>FALCHION</label>
    <class>0</class>
    <combo>13</combo>
    <damages>30</damages>
    <weight>33</weight>
    <energy>8</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM011">
    <label>SWORD</label>
    <class>0</class>
    <combo>13</combo>
    <damages>34</damages>
    <weight>32</weight>
    <energy>10</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM012">
    <label>RAPIER</label>
    <class>0</class>
    <combo>14</combo>
    <damages>38</damages>
    <weight>26</weight>
    <energy>10</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM013">
    <label>SABRE</label>
    <class>0</class>
    <combo>15</combo>
    <damages>42</damages>
    <weight>35</weight>
    <energy>11</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM014">
    <label>SAMURAI SWORD</label>
    <class>0</class>
    <combo>15</combo>
    <damages>46</damages>
    <weight>36</weight>
    <energy>12</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM015">
    <label>DELTA</label>
    <class>0</class>
    <combo>16</combo>
    <damages>50</damages>
    <weight>33</weight>
    <energy>14</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM016">
    <label>DIAMOND EDGE</label>
    <class>0</class>
    <combo>17</combo>
    <damages>62</damages>
    <weight>37</weight>
    <energy>14</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM017">
    <label>VORPAL BLADE</label>
    <class>0</class>
    <combo>18</combo>
    <damages>48</damages>
    <weight>30</weight>
    <energy>13</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM018">
    <label>THE INQUISITOR</label>
    <class>0</class>
    <combo>19</combo>
    <damages>58</damages>
    <weight>39</weight>
    <energy>15</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM019">
    <label>AXE</label>
    <class>2</class>
    <combo>20</combo>
    <damages>49</damages>
    <weight>43</weight>
    <energy>33</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM020">
    <label>HARDCLEAVE</label>
    <class>2</class>
    <combo>21</combo>
    <damages>70</damages>
    <weight>65</weight>
    <energy>44</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM021">
    <label>MACE</label>
    <class>0</class>
    <combo>22</combo>
    <damages>32</damages>
    <weight>31</weight>
    <energy>10</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM022">
    <label>MACE OF ORDER</label>
    <class>0</class>
    <combo>22</combo>
    <damages>42</damages>
    <weight>41</weight>
    <energy>13</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM023">
    <label>MORNINGSTAR</label>
    <class>0</class>
    <combo>23</combo>
    <damages>60</damages>
    <weight>50</weight>
    <energy>15</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM024">
    <label>CLUB</label>
    <class>0</class>
    <combo>24</combo>
    <damages>19</damages>
    <weight>36</weight>
    <energy>10</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM025">
    <label>STONE CLUB</label>
    <class>0</class>
    <combo>24</combo>
    <damages>44</damages>
    <weight>110</weight>
    <energy>22</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM026">
    <label>BOW</label>
    <class>20</class>
    <combo>27</combo>
    <damages>1</damages>
    <weight>10</weight>
    <energy>50</energy>
    <shootAttack>50</shootAttack>
  </item>
  <item name="ITEM027">
    <label>CROSSBOW</label>
    <class>30</class>
    <combo>27</combo>
    <damages>1</damages>
    <weight>28</weight>
    <energy>180</energy>
    <shootAttack>120</shootAttack>
  </item>
  <item name="ITEM028">
    <label>ARROW</label>
    <class>10</class>
    <combo>26</combo>
    <damages>2</damages>
    <weight>2</weight>
    <energy>10</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM029">
    <label>SLAYER</label>
    <class>10</class>
    <combo>26</combo>
    <damages>2</damages>
    <weight>2</weight>
    <energy>28</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM030">
    <label>SLING</label>
    <class>39</class>
    <combo>27</combo>
    <damages>5</damages>
    <weight>19</weight>
    <energy>20</energy>
    <shootAttack>50</shootAttack>
  </item>
  <item name="ITEM031">
    <label>ROCK</label>
    <class>11</class>
    <combo>42</combo>
    <damages>6</damages>
    <weight>10</weight>
    <energy>18</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM032">
    <label>POISON DART</label>
    <class>12</class>
    <combo>40</combo>
    <damages>7</damages>
    <weight>3</weight>
    <energy>23</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM033">
    <label>THROWING STAR</label>
    <class>1</class>
    <combo>42</combo>
    <damages>3</damages>
    <weight>1</weight>
    <energy>19</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM034">
    <label>STICK</label>
    <class>0</class>
    <combo>5</combo>
    <damages>4</damages>
    <weight>8</weight>
    <energy>4</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM035">
    <label>STAFF</label>
    <class>129</class>
    <combo>5</combo>
    <damages>12</damages>
    <weight>26</weight>
    <energy>4</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM036">
    <label>WAND</label>
    <class>130</class>
    <combo>28</combo>
    <damages>0</damages>
    <weight>1</weight>
    <energy>0</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM037">
    <label>TEOWAND</label>
    <class>140</class>
    <combo>29</combo>
    <damages>1</damages>
    <weight>2</weight>
    <energy>20</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM038">
    <label>YEW STAFF</label>
    <class>128</class>
    <combo>30</combo>
    <damages>18</damages>
    <weight>35</weight>
    <energy>6</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM039">
    <label>STAFF OF MANAR</label>
    <class>159</class>
    <combo>31</combo>
    <damages>0</damages>
    <weight>29</weight>
    <energy>4</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM040">
    <label>SNAKE STAFF</label>
    <class>131</class>
    <combo>32</combo>
    <damages>0</damages>
    <weight>21</weight>
    <energy>3</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM041">
    <label>THE CONDUIT</label>
    <class>136</class>
    <combo>33</combo>
    <damages>0</damages>
    <weight>33</weight>
    <energy>7</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM042">
    <label>DRAGON SPIT</label>
    <class>132</class>
    <combo>5</combo>
    <damages>3</damages>
    <weight>8</weight>
    <energy>1</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM043">
    <label>SCEPTRE OF LYF</label>
    <class>131</class>
    <combo>35</combo>
    <damages>9</damages>
    <weight>18</weight>
    <energy>4</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM044">
    <label>HORN OF FEAR</label>
    <class>192</class>
    <combo>36</combo>
    <damages>1</damages>
    <weight>8</weight>
    <energy>1</energy>
    <shootAttack>0</shootAttack>
  </item>
  <item name="ITEM045">
    <label>SPEEDBOW</label>
    <class>26</class>
    <combo>27</combo>
    <damages>1</damages>
    <weight>30</weight>
    <energy>220</energy>
    <shootAttack>125</shootAttack>
  </item>
  <item name="ITEM046">
    <label>THE FIRESTAFF (COMPLETE)</label>
    <class>255</class>
    <combo>1</combo>
    <damages>100</damages>
    <weight>36</weight>
    <energy>50</energy>
    <shootAttack>255</shootAttack>
  </item>
  <item name="ITEM047">
    <label>POTION 3</label>
    <class>0</class>
    <combo>42</combo>
  </item>
  <item name="ITEM048">
    <label>POTION 19</label>
    <class>0</class>
    <combo>42</combo>
  </item>
  <item name="ITEM049">
    <label>ARMOUR 28</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM050">
    <label>ARMOUR 29</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM051">
    <label>ARMOUR 30</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM052">
    <label>ARMOUR 31</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM053">
    <label>ARMOUR 42</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM054">
    <label>ARMOUR 47</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM055">
    <label>ARMOUR 52</label>
    <class>0</class>
    <combo>41</combo>
  </item>
  <item name="ITEM056">
    <label>JUNK 6</label>
    <class>0</class>
    <combo>37</combo>
  </item>
  <item name="ITEM057">
    <label>JUNK 7</label>
    <class>0</class>
    <combo>37</combo>
  </item>
  <item name="ITEM058">
    <label>JUNK 8</label>
    <class>0</class>
    <combo>37</combo>
  </item>
  <item name="ITEM059">
    <label>JUNK 42</label>
    <class>0</class>
    <combo>38</combo>
  </item>
  <item name="ITEM060">
    <label>JUNK 43</label>
    <class>0</class>
    <combo>38</combo>
  </item>
  <item name="ITEM061">
    <label>JUNK 45</label>
    <class>0</class>
    <combo>39</combo>
  </item>
</items>
