-- A pandoc filter. The lessons write plain Markdown; this recognizes its
-- parts, and gives them the classes that the stylesheets look for.

local stringify = pandoc.utils.stringify

local function wrap_in_div(class, blocks)
  return pandoc.Div(blocks, {class = class})
end

-- The type of a paragraph's only element, if it has only one.
local function get_sole_type(block)
  return block.t == "Para" and #block.content == 1 and block.content[1].t
end

-- Browsers never break a formula, so one with several statements is split at
-- its outermost wide spaces. On a phone the pieces stack.
local function split_statements(tex)
  local pieces, depth, start = {}, 0, 1
  local nesting = {["{"] = 1, ["\\begin"] = 1, ["\\left"] = 1,
                   ["}"] = -1, ["\\end"] = -1, ["\\right"] = -1}
  local at = 1
  while at <= #tex do
    local token = tex:match("^\\%a+", at) or tex:match("^\\?.", at)
    depth = depth + (nesting[token] or 0)
    if token == "\\qquad" and depth == 0 then
      table.insert(pieces, tex:sub(start, at - 1))
      start = at + #token
    end
    at = at + #token
  end
  table.insert(pieces, tex:sub(start))
  return pieces
end

local function format_formula(tex)
  local pieces = {}
  for _, piece in ipairs(split_statements(tex)) do
    table.insert(pieces, pandoc.Math("DisplayMath", piece))
  end
  local class = tex:find("\\overline") and "formula overlined" or "formula"
  return wrap_in_div(class, {pandoc.Plain(pieces)})
end

local outcomes = {["✓"] = "passed", ["✗"] = "failed", ["–"] = "skipped"}

local function Para(paragraph)
  local first = paragraph.content[1]
  if get_sole_type(paragraph) == "Math" then
    return format_formula(first.text)
  elseif get_sole_type(paragraph) == "Image" then
    return wrap_in_div("figure", {pandoc.Plain(pandoc.Link({first}, first.src))})
  elseif first.t == "Str" and outcomes[first.text] then
    paragraph.content[1] = pandoc.Span({first}, {class = "outcome"})
    return wrap_in_div("check " .. outcomes[first.text], {paragraph})
  end
end

-- "Lesson 09" in a paragraph links to that lesson. The metadata has each
-- lesson's file.
local function link_lessons(document)
  local function add_links(paragraph)
    local words = paragraph.content
    for i = #words - 2, 1, -1 do
      local number, rest = (words[i + 2].text or ""):match("^(%d%d)(%D*)$")
      local file = number and document.meta["lesson-" .. number]
      if file and (words[i].text or ""):match("[Ll]essons?$") then
        words[i + 2] = pandoc.Str(rest)
        words:insert(i + 2, pandoc.Link(number, stringify(file)))
      end
    end
    paragraph.content = words
    return paragraph
  end
  return document:walk({Para = add_links, Plain = add_links})
end

-- Unicode has few subscript letters, so lessons write λmax, Jmin and σy.
local function add_subscripts(text)
  for at, code in utf8.codes(text) do
    local letter = utf8.char(code)
    local before, rest = text:sub(1, at - 1), text:sub(at + #letter)
    local is_symbol = letter:match("[A-Z]") or (code >= 0x3B1 and code <= 0x3C9)
    local subscript = rest:match("^max%f[%A]") or rest:match("^min%f[%A]") or
                    letter == "σ" and rest:match("^[xy]%f[%A]")
    if is_symbol and subscript and not before:match("[A-Za-z]$") then
      local after = rest:sub(#subscript + 1)
      return pandoc.List({pandoc.Str(before .. letter), pandoc.Subscript(subscript)})
        .. pandoc.List(add_subscripts(after) or {pandoc.Str(after)})
    end
  end
end

local function Str(word)
  -- A browser would end a line in the middle of 1e-12.
  if word.text:match("%de%-%d") then
    return pandoc.Span({word}, {class = "unbroken"})
  end
  return add_subscripts(word.text)
end

-- A browser would break a command, even between the dashes of an option. Only
-- those that fit a phone are kept on one line.
local function Code(code)
  local text = " " .. code.text
  if #text <= 33 and (text:match("^ %./learn") or text:match(" %-")) then
    return pandoc.Span({code}, {class = "unbroken"})
  end
end

-- Every page ends with a link to the next, which replaces that callout.
local function BlockQuote(quote)
  if stringify(quote.content[1].content[1]) == "Next:" then
    return {}
  end
end

-- A measurement such as "179 µs ±2%" stays on one line.
local function prevent_wrapping(cell)
  local text = stringify(cell)
  if text:match("^%d") and utf8.len(text) <= 16 then
    return pandoc.Plain(pandoc.Span(cell.content, {class = "unbroken"}))
  end
end

local function Table(cells)
  return wrap_in_div("table", {cells:walk({Plain = prevent_wrapping})})
end

-- A file's name and the code below it make one listing.
local function Blocks(blocks)
  for i = #blocks - 1, 1, -1 do
    local name = get_sole_type(blocks[i])
    if (name == "Code" or name == "Link") and blocks[i + 1].t == "CodeBlock" then
      blocks[i] = wrap_in_div("listing", {blocks[i], blocks:remove(i + 1)})
    end
  end
  return blocks
end

-- The title goes in as HTML, which keeps it out of the list of sections.
local function Pandoc(document)
  local blocks = document.blocks
  local title = blocks[1].content
  local number, rest = stringify(title):match("^(Lesson %d+): (.*)")
  if number then
    title = {pandoc.Span(number, {class = "number"}), pandoc.Space(),
             pandoc.Str(rest)}
  end
  blocks[1] = pandoc.Plain({pandoc.RawInline("html", "<h1>"),
                            pandoc.Span(title),
                            pandoc.RawInline("html", "</h1>")})
  if get_sole_type(blocks[2]) == "Strong" then
    blocks[2] = wrap_in_div("opening", {pandoc.Para(blocks[2].content[1].content)})
  end
  return pandoc.Pandoc(blocks, document.meta)
end

return {
  {Pandoc = link_lessons},
  {Str = Str, Code = Code},
  {Para = Para, BlockQuote = BlockQuote,
   Table = Table, Blocks = Blocks, Pandoc = Pandoc},
}
