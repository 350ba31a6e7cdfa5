<?xml version="1.0" encoding="UTF-8"?>
<!-- The original game's figures, decoded from its data; they agree with ScummVM's. -->
<data>
  <attacks>
    <!-- 0 -->
    <attack>
      <label>N</label>
      <type>Other</type>
      <skill>0</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>0</defence>
      <stamina>0</stamina>
      <fatigue>0</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 1 -->
    <attack>
      <label>BLOCK</label>
      <type>Melee</type>
      <skill>7</skill>
      <hitProbability>22</hitProbability>
      <damages>15</damages>
      <defence>36</defence>
      <stamina>4</stamina>
      <fatigue>6</fatigue>
      <experience>8</experience>
    </attack>
    <!-- 2 -->
    <attack>
      <label>CHOP</label>
      <type>Melee</type>
      <skill>6</skill>
      <hitProbability>48</hitProbability>
      <damages>48</damages>
      <defence>0</defence>
      <stamina>10</stamina>
      <fatigue>8</fatigue>
      <experience>10</experience>
    </attack>
    <!-- 3 -->
    <attack>
      <label>X</label>
      <type>Other</type>
      <skill>0</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>0</defence>
      <stamina>0</stamina>
      <fatigue>0</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 4 -->
    <attack>
      <label>BLOW HORN</label>
      <type>Other</type>
      <skill>14</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-4</defence>
      <stamina>1</stamina>
      <fatigue>6</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 5 -->
    <attack>
      <label>FLIP</label>
      <type>Other</type>
      <skill>12</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-10</defence>
      <stamina>0</stamina>
      <fatigue>3</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 6 -->
    <attack>
      <label>PUNCH</label>
      <type>Melee</type>
      <skill>9</skill>
      <hitProbability>38</hitProbability>
      <damages>32</damages>
      <defence>-10</defence>
      <stamina>1</stamina>
      <fatigue>1</fatigue>
      <experience>8</experience>
    </attack>
    <!-- 7 -->
    <attack>
      <label>KICK</label>
      <type>Melee</type>
      <skill>9</skill>
      <hitProbability>28</hitProbability>
      <damages>48</damages>
      <defence>-5</defence>
      <stamina>3</stamina>
      <fatigue>5</fatigue>
      <experience>13</experience>
    </attack>
    <!-- 8 -->
    <attack>
      <label>WAR CRY</label>
      <type>Other</type>
      <skill>7</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>4</defence>
      <stamina>1</stamina>
      <fatigue>3</fatigue>
      <experience>7</experience>
    </attack>
    <!-- 9 -->
    <attack>
      <label>STAB</label>
      <type>Melee</type>
      <skill>9</skill>
      <hitProbability>30</hitProbability>
      <damages>48</damages>
      <defence>-20</defence>
      <stamina>3</stamina>
      <fatigue>5</fatigue>
      <experience>15</experience>
    </attack>
    <!-- 10 -->
    <attack>
      <label>CLIMB DOWN</label>
      <type>Other</type>
      <skill>8</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-15</defence>
      <stamina>40</stamina>
      <fatigue>35</fatigue>
      <experience>15</experience>
    </attack>
    <!-- 11 -->
    <attack>
      <label>FREEZE LIFE</label>
      <type>Other</type>
      <skill>14</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-10</defence>
      <stamina>3</stamina>
      <fatigue>20</fatigue>
      <experience>22</experience>
    </attack>
    <!-- 12 -->
    <attack>
      <label>HIT</label>
      <type>Melee</type>
      <skill>9</skill>
      <hitProbability>20</hitProbability>
      <damages>20</damages>
      <defence>16</defence>
      <stamina>3</stamina>
      <fatigue>4</fatigue>
      <experience>10</experience>
    </attack>
    <!-- 13 -->
    <attack>
      <label>SWING</label>
      <type>Melee</type>
      <skill>4</skill>
      <hitProbability>32</hitProbability>
      <damages>16</damages>
      <defence>5</defence>
      <stamina>2</stamina>
      <fatigue>6</fatigue>
      <experience>6</experience>
    </attack>
    <!-- 14 -->
    <attack>
      <label>STAB</label>
      <type>Melee</type>
      <skill>5</skill>
      <hitProbability>42</hitProbability>
      <damages>60</damages>
      <defence>-15</defence>
      <stamina>4</stamina>
      <fatigue>10</fatigue>
      <experience>12</experience>
    </attack>
    <!-- 15 -->
    <attack>
      <label>THRUST</label>
      <type>Melee</type>
      <skill>5</skill>
      <hitProbability>57</hitProbability>
      <damages>66</damages>
      <defence>-17</defence>
      <stamina>17</stamina>
      <fatigue>16</fatigue>
      <experience>19</experience>
    </attack>
    <!-- 16 -->
    <attack>
      <label>JAB</label>
      <type>Melee</type>
      <skill>5</skill>
      <hitProbability>70</hitProbability>
      <damages>8</damages>
      <defence>-5</defence>
      <stamina>3</stamina>
      <fatigue>2</fatigue>
      <experience>11</experience>
    </attack>
    <!-- 17 -->
    <attack>
      <label>PARRY</label>
      <type>Melee</type>
      <skill>7</skill>
      <hitProbability>18</hitProbability>
      <damages>8</damages>
      <defence>29</defence>
      <stamina>1</stamina>
      <fatigue>18</fatigue>
      <experience>17</experience>
    </attack>
    <!-- 18 -->
    <attack>
      <label>HACK</label>
      <type>Melee</type>
      <skill>4</skill>
      <hitProbability>27</hitProbability>
      <damages>25</damages>
      <defence>10</defence>
      <stamina>6</stamina>
      <fatigue>8</fatigue>
      <experience>9</experience>
    </attack>
    <!-- 19 -->
    <attack>
      <label>BERZERK</label>
      <type>Melee</type>
      <skill>4</skill>
      <hitProbability>46</hitProbability>
      <damages>96</damages>
      <defence>-10</defence>
      <stamina>40</stamina>
      <fatigue>30</fatigue>
      <experience>40</experience>
    </attack>
    <!-- 20 -->
    <attack>
      <label>FIREBALL</label>
      <type>Other</type>
      <skill>16</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>5</stamina>
      <fatigue>42</fatigue>
      <experience>35</experience>
    </attack>
    <!-- 21 -->
    <attack>
      <label>DISPELL</label>
      <type>Other</type>
      <skill>17</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>2</stamina>
      <fatigue>31</fatigue>
      <experience>25</experience>
    </attack>
    <!-- 22 -->
    <attack>
      <label>CONFUSE</label>
      <type>Other</type>
      <skill>14</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>2</stamina>
      <fatigue>10</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 23 -->
    <attack>
      <label>LIGHTNING</label>
      <type>Other</type>
      <skill>17</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>4</stamina>
      <fatigue>38</fatigue>
      <experience>30</experience>
    </attack>
    <!-- 24 -->
    <attack>
      <label>DISRUPT</label>
      <type>Melee</type>
      <skill>17</skill>
      <hitProbability>46</hitProbability>
      <damages>55</damages>
      <defence>-7</defence>
      <stamina>5</stamina>
      <fatigue>9</fatigue>
      <experience>10</experience>
    </attack>
    <!-- 25 -->
    <attack>
      <label>MELEE</label>
      <type>Melee</type>
      <skill>6</skill>
      <hitProbability>64</hitProbability>
      <damages>60</damages>
      <defence>-5</defence>
      <stamina>25</stamina>
      <fatigue>20</fatigue>
      <experience>24</experience>
    </attack>
    <!-- 26 -->
    <attack>
      <label>X</label>
      <type>Other</type>
      <skill>8</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-15</defence>
      <stamina>1</stamina>
      <fatigue>10</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 27 -->
    <attack>
      <label>INVOKE</label>
      <type>Other</type>
      <skill>3</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-9</defence>
      <stamina>2</stamina>
      <fatigue>16</fatigue>
      <experience>25</experience>
    </attack>
    <!-- 28 -->
    <attack>
      <label>SLASH</label>
      <type>Melee</type>
      <skill>4</skill>
      <hitProbability>26</hitProbability>
      <damages>16</damages>
      <defence>4</defence>
      <stamina>2</stamina>
      <fatigue>4</fatigue>
      <experience>9</experience>
    </attack>
    <!-- 29 -->
    <attack>
      <label>CLEAVE</label>
      <type>Melee</type>
      <skill>4</skill>
      <hitProbability>40</hitProbability>
      <damages>48</damages>
      <defence>0</defence>
      <stamina>10</stamina>
      <fatigue>12</fatigue>
      <experience>12</experience>
    </attack>
    <!-- 30 -->
    <attack>
      <label>BASH</label>
      <type>Melee</type>
      <skill>6</skill>
      <hitProbability>32</hitProbability>
      <damages>50</damages>
      <defence>0</defence>
      <stamina>9</stamina>
      <fatigue>20</fatigue>
      <experience>11</experience>
    </attack>
    <!-- 31 -->
    <attack>
      <label>STUN</label>
      <type>Melee</type>
      <skill>6</skill>
      <hitProbability>50</hitProbability>
      <damages>16</damages>
      <defence>5</defence>
      <stamina>2</stamina>
      <fatigue>7</fatigue>
      <experience>10</experience>
    </attack>
    <!-- 32 -->
    <attack>
      <label>SHOOT</label>
      <type>Other</type>
      <skill>11</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-15</defence>
      <stamina>3</stamina>
      <fatigue>14</fatigue>
      <experience>20</experience>
    </attack>
    <!-- 33 -->
    <attack>
      <label>SPELLSHIELD</label>
      <type>Other</type>
      <skill>15</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>1</stamina>
      <fatigue>30</fatigue>
      <experience>20</experience>
    </attack>
    <!-- 34 -->
    <attack>
      <label>FIRESHIELD</label>
      <type>Other</type>
      <skill>15</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>2</stamina>
      <fatigue>35</fatigue>
      <experience>20</experience>
    </attack>
    <!-- 35 -->
    <attack>
      <label>FLUXCAGE</label>
      <type>Other</type>
      <skill>3</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>8</defence>
      <stamina>6</stamina>
      <fatigue>2</fatigue>
      <experience>12</experience>
    </attack>
    <!-- 36 -->
    <attack>
      <label>HEAL</label>
      <type>Other</type>
      <skill>13</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-20</defence>
      <stamina>1</stamina>
      <fatigue>19</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 37 -->
    <attack>
      <label>CALM</label>
      <type>Other</type>
      <skill>14</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-5</defence>
      <stamina>1</stamina>
      <fatigue>9</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 38 -->
    <attack>
      <label>LIGHT</label>
      <type>Other</type>
      <skill>17</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>0</defence>
      <stamina>3</stamina>
      <fatigue>10</fatigue>
      <experience>20</experience>
    </attack>
    <!-- 39 -->
    <attack>
      <label>WINDOW</label>
      <type>Other</type>
      <skill>18</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-15</defence>
      <stamina>2</stamina>
      <fatigue>15</fatigue>
      <experience>30</experience>
    </attack>
    <!-- 40 -->
    <attack>
      <label>SPIT</label>
      <type>Other</type>
      <skill>16</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-7</defence>
      <stamina>3</stamina>
      <fatigue>22</fatigue>
      <experience>25</experience>
    </attack>
    <!-- 41 -->
    <attack>
      <label>BRANDISH</label>
      <type>Other</type>
      <skill>14</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>-4</defence>
      <stamina>2</stamina>
      <fatigue>10</fatigue>
      <experience>0</experience>
    </attack>
    <!-- 42 -->
    <attack>
      <label>THROW</label>
      <type>Other</type>
      <skill>10</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>0</defence>
      <stamina>0</stamina>
      <fatigue>0</fatigue>
      <experience>5</experience>
    </attack>
    <!-- 43 -->
    <attack>
      <label>FUSE</label>
      <type>Other</type>
      <skill>3</skill>
      <hitProbability>0</hitProbability>
      <damages>0</damages>
      <defence>8</defence>
      <stamina>2</stamina>
      <fatigue>2</fatigue>
      <experience>1</experience>
    </attack>
  </attacks>
  <combos>
    <!-- 0: empty -->
    <combo>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 1: INVOKE, FUSE, FLUXCAGE -->
    <combo>
      <attack type="27"><skill_level>0</skill_level></attack>
      <attack type="43"><skill_level>0</skill_level></attack>
      <attack type="35"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 2: PUNCH, KICK, WAR CRY -->
    <combo>
      <attack type="6"><skill_level>0</skill_level></attack>
      <attack type="7"><skill_level>0</skill_level></attack>
      <attack type="8"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 3: empty -->
    <combo>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 4: empty -->
    <combo>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 5: SWING -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 6: SWING, FIREBALL -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="20"><skill_level>7</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 7: SWING, LIGHTNING -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="23"><skill_level>3</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 8: SLASH, BRANDISH, CONFUSE -->
    <combo>
      <attack type="28"><skill_level>0</skill_level></attack>
      <attack type="41"><skill_level>2</skill_level></attack>
      <attack type="22"><skill_level>3</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 9: JAB, CHOP, LIGHTNING -->
    <combo>
      <attack type="16"><skill_level>0</skill_level></attack>
      <attack type="2"><skill_level>0</skill_level></attack>
      <attack type="23"><skill_level>4</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 10: CHOP, MELEE, FIREBALL -->
    <combo>
      <attack type="2"><skill_level>0</skill_level></attack>
      <attack type="25"><skill_level>2</skill_level></attack>
      <attack type="20"><skill_level>6</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 11: PARRY, BRANDISH, FIRESHIELD -->
    <combo>
      <attack type="17"><skill_level>0</skill_level></attack>
      <attack type="41"><skill_level>3</skill_level></attack>
      <attack type="34"><skill_level>5</skill_level></attack>
    </combo>
    <!-- 12: THROW, STAB, SLASH -->
    <combo>
      <attack type="42"><skill_level>0</skill_level></attack>
      <attack type="9"><skill_level>0</skill_level></attack>
      <attack type="28"><skill_level>2</skill_level></attack>
    </combo>
    <!-- 13: SWING, PARRY, CHOP -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="17"><skill_level>2</skill_level></attack>
      <attack type="2"><skill_level>3</skill_level></attack>
    </combo>
    <!-- 14: JAB, PARRY, THRUST -->
    <combo>
      <attack type="16"><skill_level>0</skill_level></attack>
      <attack type="17"><skill_level>1</skill_level></attack>
      <attack type="15"><skill_level>5</skill_level></attack>
    </combo>
    <!-- 15: SLASH, PARRY, MELEE -->
    <combo>
      <attack type="28"><skill_level>0</skill_level></attack>
      <attack type="17"><skill_level>1</skill_level></attack>
      <attack type="25"><skill_level>5</skill_level></attack>
    </combo>
    <!-- 16: CHOP, MELEE, THRUST -->
    <combo>
      <attack type="2"><skill_level>0</skill_level></attack>
      <attack type="25"><skill_level>5</skill_level></attack>
      <attack type="15"><skill_level>6</skill_level></attack>
    </combo>
    <!-- 17: STAB, CHOP, CLEAVE -->
    <combo>
      <attack type="9"><skill_level>0</skill_level></attack>
      <attack type="2"><skill_level>2</skill_level></attack>
      <attack type="29"><skill_level>5</skill_level></attack>
    </combo>
    <!-- 18: JAB, CLEAVE, DISRUPT -->
    <combo>
      <attack type="16"><skill_level>0</skill_level></attack>
      <attack type="29"><skill_level>2</skill_level></attack>
      <attack type="24"><skill_level>4</skill_level></attack>
    </combo>
    <!-- 19: SWING, THRUST, BERZERK -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="15"><skill_level>5</skill_level></attack>
      <attack type="19"><skill_level>7</skill_level></attack>
    </combo>
    <!-- 20: SWING, CHOP, MELEE -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="2"><skill_level>0</skill_level></attack>
      <attack type="25"><skill_level>5</skill_level></attack>
    </combo>
    <!-- 21: CHOP, CLEAVE, BERZERK -->
    <combo>
      <attack type="2"><skill_level>0</skill_level></attack>
      <attack type="29"><skill_level>3</skill_level></attack>
      <attack type="19"><skill_level>8</skill_level></attack>
    </combo>
    <!-- 22: SWING, BASH, STUN -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="30"><skill_level>2</skill_level></attack>
      <attack type="31"><skill_level>4</skill_level></attack>
    </combo>
    <!-- 23: SWING, STUN, MELEE -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="31"><skill_level>3</skill_level></attack>
      <attack type="25"><skill_level>6</skill_level></attack>
    </combo>
    <!-- 24: THROW, BASH -->
    <combo>
      <attack type="42"><skill_level>0</skill_level></attack>
      <attack type="30"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 25: empty -->
    <combo>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 26: THROW, STAB -->
    <combo>
      <attack type="42"><skill_level>0</skill_level></attack>
      <attack type="9"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 27: SHOOT -->
    <combo>
      <attack type="32"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 28: CALM, SPELLSHIELD, HEAL -->
    <combo>
      <attack type="37"><skill_level>0</skill_level></attack>
      <attack type="33"><skill_level>2</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="36"><skill_level>3</skill_level></attack>
    </combo>
    <!-- 29: CALM, SPELLSHIELD, FIRESHIELD -->
    <combo>
      <attack type="37"><skill_level>0</skill_level></attack>
      <attack type="33"><skill_level>3</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="34"><skill_level>4</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 30: PARRY, LIGHT, DISPELL -->
    <combo>
      <attack type="17"><skill_level>0</skill_level></attack>
      <attack type="38"><skill_level>0</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="21"><skill_level>3</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 31: SWING, DISPELL, FIRESHIELD -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="21"><skill_level>3</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="34"><skill_level>4</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 32: HEAL, CALM, BRANDISH -->
    <combo>
      <attack type="36"><skill_level>0</skill_level></attack>
      <attack type="37"><skill_level>2</skill_level></attack>
      <attack type="41"><skill_level>3</skill_level></attack>
    </combo>
    <!-- 33: SWING, LIGHTNING, WINDOW -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="23"><skill_level>2</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="39"><skill_level>4</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 34: SWING, PARRY, SPIT -->
    <combo>
      <attack type="13"><skill_level>0</skill_level></attack>
      <attack type="17"><skill_level>0</skill_level></attack>
      <attack type="40"><skill_level>3</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 35: PARRY, HEAL, LIGHT -->
    <combo>
      <attack type="17"><skill_level>0</skill_level></attack>
      <attack type="36"><skill_level>3</skill_level></attack>
      <attack type="38"><skill_level>4</skill_level><needsCharge>1</needsCharge></attack>
    </combo>
    <!-- 36: BLOW HORN -->
    <combo>
      <attack type="4"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 37: FLIP -->
    <combo>
      <attack type="5"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 38: FREEZE LIFE -->
    <combo>
      <attack type="11"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 39: CLIMB DOWN -->
    <combo>
      <attack type="10"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 40: THROW, STAB -->
    <combo>
      <attack type="42"><skill_level>0</skill_level></attack>
      <attack type="9"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 41: BLOCK, HIT -->
    <combo>
      <attack type="1"><skill_level>0</skill_level></attack>
      <attack type="12"><skill_level>2</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 42: THROW -->
    <combo>
      <attack type="42"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
    <!-- 43: PUNCH, FREEZE LIFE -->
    <combo>
      <attack type="6"><skill_level>0</skill_level></attack>
      <attack type="11"><skill_level>0</skill_level><needsCharge>1</needsCharge></attack>
      <attack type="0"><skill_level>0</skill_level></attack>
    </combo>
  </combos>
</data>
