<?xml version="1.0" encoding="UTF-8"?>
<ITEMLIST>
  <ITEM>
    <uiIndex>0</uiIndex>
    <szItemName>Nothing</szItemName>
    <usItemClass>1</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>0</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>1</uiIndex>
    <szItemName>Service pistol</szItemName>
    <usItemClass>2</usItemClass>
    <ubClassIndex>1</ubClassIndex>
    <usPrice>350</usPrice>
    <ubWeight>9</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>2</uiIndex>
    <szItemName>Hunting rifle</szItemName>
    <usItemClass>2</usItemClass>
    <ubClassIndex>2</ubClassIndex>
    <usPrice>900</usPrice>
    <ubWeight>34</ubWeight>
    <TwoHanded>1</TwoHanded>
    <DefaultAttachment>9</DefaultAttachment>
  </ITEM>
  <ITEM>
    <uiIndex>3</uiIndex>
    <szItemName>Pistol magazine</szItemName>
    <usItemClass>1024</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>15</usPrice>
    <ubWeight>2</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>4</uiIndex>
    <szItemName>Rifle clip</szItemName>
    <usItemClass>1024</usItemClass>
    <ubClassIndex>1</ubClassIndex>
    <usPrice>20</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>5</uiIndex>
    <szItemName>Padded vest</szItemName>
    <usItemClass>2048</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>300</usPrice>
    <ubWeight>20</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>6</uiIndex>
    <szItemName>Shaped charge</szItemName>
    <usItemClass>512</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>250</usPrice>
    <ubWeight>2</ubWeight>
    <LockBomb>1</LockBomb>
  </ITEM>
  <ITEM>
    <uiIndex>7</uiIndex>
    <szItemName>Locksmith kit</szItemName>
    <usItemClass>268435456</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>250</usPrice>
    <ubWeight>3</ubWeight>
    <LocksmithKit>1</LocksmithKit>
  </ITEM>
  <ITEM>
    <uiIndex>8</uiIndex>
    <szItemName>Crowbar</szItemName>
    <usItemClass>268435456</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>40</usPrice>
    <ubWeight>30</ubWeight>
    <Crowbar>1</Crowbar>
  </ITEM>
  <ITEM>
    <uiIndex>9</uiIndex>
    <szItemName>Scope</szItemName>
    <usItemClass>268435456</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>500</usPrice>
    <ubWeight>4</ubWeight>
    <Attachment>1</Attachment>
  </ITEM>
  <ITEM>
    <uiIndex>20</uiIndex>
    <szItemName>Small key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>21</uiIndex>
    <szItemName>Cell key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>22</uiIndex>
    <szItemName>Brass key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>23</uiIndex>
    <szItemName>House key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>24</uiIndex>
    <szItemName>Steel key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>25</uiIndex>
    <szItemName>Padlock key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>26</uiIndex>
    <szItemName>Coded key</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
  <ITEM>
    <uiIndex>27</uiIndex>
    <szItemName>Pass card</szItemName>
    <usItemClass>65536</usItemClass>
    <ubClassIndex>0</ubClassIndex>
    <usPrice>0</usPrice>
    <ubWeight>1</ubWeight>
  </ITEM>
</ITEMLIST>
