-- Writes one scenario in Neovim, with the keys and commands that a user has.

local function wait_for(what, found)
  if not vim.wait(30000, found, 10) then
    local text = table.concat(vim.fn.getline(1, "$"), "\n")
    error(("no %s in\n%s\n%s"):format(what, text, vim.inspect(vim.diagnostic.get(0))))
  end
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
end

local function marked(line, words)
  wait_for(words, function()
    return vim.iter(vim.diagnostic.get(0, { lnum = line - 1 })):any(function(mark)
      return mark.message:find(words, 1, true)
    end)
  end)
end

local function hover(line, column, words)
  vim.fn.cursor(line, column)
  press("K")
  wait_for("hover", function()
    return #vim.api.nvim_list_wins() > 1
  end)
  local window = vim.api.nvim_list_wins()[2]
  local text = table.concat(vim.fn.getbufline(vim.fn.winbufnr(window), 1, "$"), "\n")
  assert(text:gsub(" +", " "):find(words, 1, true), text)
  vim.api.nvim_win_close(window, true)
end

local function fix(line, title)
  local chosen = false
  vim.ui.select = function(items, _, choose)
    local item = vim.iter(items):find(function(item)
      return item.action.title == title
    end)
    choose(assert(item, vim.inspect(items)))
    chosen = true
  end
  vim.fn.cursor(line, 1)
  press("gra")
  wait_for(title, function()
    return chosen
  end)
end

-- The menu opens later than the key returns, so Insert mode is held until it has been used.
local function complete(line, expected)
  local timer, patience = vim.uv.new_timer(), 3000
  local function choose()
    patience = patience - 1
    if timer:is_active() and (vim.fn.pumvisible() == 1 or patience == 0) then
      timer:stop()
      vim.api.nvim_input("<C-y><Esc>")
    end
  end
  timer:start(10, 10, vim.schedule_wrap(choose))
  vim.fn.cursor(line, 1)
  vim.api.nvim_feedkeys(vim.keycode("A<C-x><C-o>"), "tx!", false)
  assert(vim.fn.getline(line) == expected, vim.fn.getline(line))
end

vim.o.completeopt = "menuone"
vim.cmd.edit(vim.fn.fnameescape("한 글.scn"))
vim.fn.setline(1, {
  'scenario "합치기 🎲" { gmae 2048',
  "board { 2 2 / . 8 }",
  "move left",
  "expect board { 2 2 / 8 . }",
  "expect score == _",
  "expect mer",
})

-- The scenario has no `}` yet, and its last line is half-typed.
marked(1, "did you mean `game`?")
local slip = vim.diagnostic.get(0, { lnum = 0 })[2]
assert(vim.fn.getline(1):sub(slip.col + 1, slip.end_col) == "gmae", vim.inspect(slip))
marked(1, "never closed")
fix(1, "Change to `game`")
marked(4, "2 cells differ")
marked(4, "[4][.]")
marked(5, "`score` is 4")

hover(3, 6, "1 2 2 4 .\n 2 . 8 8 .")
hover(5, 8, "plus every tile that merges have made")
hover(6, 8, "score 4, max 8")

complete(6, "expect merges")
press("A == 1<CR>}<Esc>")
fix(5, "Fill in the blank: `4`")
fix(4, "Accept the actual value: `4 . / 8 .`")
wait_for("clean file", function()
  return #vim.diagnostic.get(0) == 0
end)

vim.lsp.buf.format({ timeout_ms = 30000 })
assert(vim.fn.getline(2) == "  game 2048", vim.fn.getline(2))
vim.cmd.write()

wait_for("colours", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(0, 1, 2) or {})[1]
  return token and token.type == "keyword"
end)

press("gO")
wait_for("outline", function()
  return #vim.fn.getloclist(0) > 0
end)
assert(vim.fn.getloclist(0)[1].text:find("합치기 🎲", 1, true))
print("all steps done")
vim.cmd("qall!")
