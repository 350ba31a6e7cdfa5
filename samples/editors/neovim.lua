-- Put this in init.lua, or in a file under plugin/. One server serves all projects.
local client

---@param event {buf: integer, file: string}
local function attach(event)
  if vim.fn.findfile("tabard.yaml", vim.fn.escape(vim.fn.fnamemodify(event.file, ":p:h"), " ,") .. ";") == "" then
    return
  end
  client = client or (vim.lsp.start or vim.lsp.start_client)({ name = "tabard", cmd = { "tabard", "lsp" } })
  vim.lsp.buf_attach_client(event.buf, client)
  vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
end

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = "*.{xml,yaml,yml,json,jsonc,json5,toml,ini,cfg,properties,csv,tsv,tres,asset,prefab,po,ftl,lpc,c}",
  callback = attach,
})
