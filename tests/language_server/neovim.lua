-- Drives the server through Neovim's own client: nvim --headless -u NONE -c 'luafile tests/language_server/neovim.lua'
-- MARLSTONE names the program.

local function check()
  local buffer = vim.api.nvim_get_current_buf()
  vim.api.nvim_buf_set_name(buffer, vim.fn.tempname() .. ".mlir")
  local lines = {
    "func.func @f(%x: i32) -> i32 {",
    '  %y = arith.constant {note = "é😀"} 1 : i32 %z = arith.addi %x, %y : i32',
    "  return %z : i32",
    "}",
  }
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  local id = vim.lsp.start_client({ name = "marlstone", cmd = { vim.env.MARLSTONE, "lsp" } })
  vim.lsp.buf_attach_client(buffer, id)
  local function await(what, holds)
    assert(vim.wait(20000, holds), "waited in vain for " .. what)
  end
  await("the server", function() return next(vim.lsp.buf_get_clients(buffer)) ~= nil end)

  local function ask(method, row, column, more)
    vim.api.nvim_win_set_cursor(0, { row, column })
    local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
    return vim.lsp.buf_request_sync(buffer, "textDocument/" .. method, params, 20000)[id].result
  end
  local column = lines[2]:find("%y :", 1, true)
  assert(ask("hover", 2, column).contents.value:find("%y: i32", 1, true), "hover")

  vim.lsp.util.apply_workspace_edit(ask("rename", 2, column, { newName = "one" }), "utf-16")
  assert(vim.api.nvim_buf_get_lines(buffer, 1, 2, true)[1] == lines[2]:gsub("%%y", "%%one"), "rename")

  local line = vim.api.nvim_buf_get_lines(buffer, 1, 2, true)[1]
  local start = line:find("%x", 1, true) - 1
  vim.api.nvim_buf_set_text(buffer, 1, start, 1, start + 2, { "%nowhere" })
  await("an error", function() return #vim.diagnostic.get(buffer) == 1 end)
  local found = vim.diagnostic.get(buffer)[1]
  assert(found.lnum == 1 and found.col == start and found.end_col == start + 8, vim.inspect(found))

  vim.api.nvim_buf_set_text(buffer, 1, start, 1, start + 8, { "%x" })
  await("the error to go", function() return #vim.diagnostic.get(buffer) == 0 end)
end

local passed, fault = pcall(check)
io.stderr:write(passed and "the language server works in Neovim\n" or fault .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
