-- Run in Neovim, with samples/editors/neovim.lua as its configuration and weapons.yaml as its file.
local function wait_for(what, is_so)
  assert(vim.wait(60000, is_so, 10), "waited in vain for " .. what)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "tx", false)
end

local function faults()
  return vim.tbl_map(function(one)
    return ("%d:%d:%s"):format(one.lnum + 1, one.col, one.code)
  end, vim.diagnostic.get(0))
end

local function use_the_editor()
  wait_for("the server", function()
    local _, client = next((vim.lsp.get_clients or vim.lsp.get_active_clients)())
    return client and client.initialized
  end)

  press("Go- {id: épée, material: stee}<Esc>")
  wait_for("the fault", function()
    return vim.deep_equal(faults(), { "2:25:data/unknown-reference" })
  end)

  -- The answer comes while Neovim is still in insert mode, and the one key that fits is then put in.
  _G.wait_for_key = function()
    wait_for("the key", function()
      return vim.api.nvim_get_current_line():find("steel") ~= nil
    end)
  end
  press("$i<C-x><C-o><Cmd>lua wait_for_key()<CR><Esc>")
  assert(vim.api.nvim_get_current_line() == "- {id: épée, material: steel}", vim.api.nvim_get_current_line())
  wait_for("the fault to go", function()
    return #faults() == 0
  end)

  vim.lsp.buf.definition()
  wait_for("the material", function()
    return vim.fn.expand("%:t") == "materials.csv" and vim.api.nvim_get_current_line() == "steel,7"
  end)

  vim.lsp.buf.rename("adamant")
  wait_for("the new name", function()
    return vim.api.nvim_get_current_line() == "adamant,7"
  end)
  vim.cmd("wall")
end

local is_done, failure = pcall(use_the_editor)
if not is_done then
  io.stderr:write(tostring(failure), "\n")
end
vim.cmd(is_done and "qall!" or "cquit")
