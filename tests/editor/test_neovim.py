"""test_neovim.py TABARD: headless Neovim types a fault, completes a key, goes to it and renames it."""
import os
import subprocess
from pathlib import Path

from editing import TABARD, Editing, main

HERE = Path(__file__).resolve().parent


class Neovim(Editing):
    def test_with_the_sample_configuration(self):
        self.begin({"tabard.yaml": """tables:
  materials: {from: materials.csv, key: id, fields: {id: string, hardness: int}}
  weapons: {from: [weapons.yaml, more.xml], key: id, fields: {id: string, material: ref<materials>}}
""", "materials.csv": "id,hardness\nwood,1\nsteel,7\n", "weapons.yaml": "- {id: club, material: wood}\n",
                    "more.xml": '<all><weapon id="axe" material="steel"/></all>\n'})
        own = {f"XDG_{kind}_HOME": str(self.root / ".home") for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
        path = f"{Path(TABARD).parent}{os.pathsep}{os.environ['PATH']}"
        configuration = HERE.parent.parent / "samples/editors/neovim.lua"
        subprocess.run(["nvim", "--headless", "-u", configuration, "weapons.yaml", "-S", HERE / "neovim.lua"],
                       cwd=self.root, env=os.environ | own | {"PATH": path}, stdin=subprocess.DEVNULL, check=True,
                       timeout=300)
        self.assertEqual(self.text("materials.csv"), "id,hardness\nwood,1\nadamant,7\n")
        self.assertEqual(self.text("weapons.yaml"), "- {id: club, material: wood}\n- {id: épée, material: adamant}\n")
        self.assertEqual(self.text("more.xml"), '<all><weapon id="axe" material="adamant"/></all>\n')


if __name__ == "__main__":
    main()
