-- A pandoc filter that adds the page's terms, sections and defined names to the
-- index for lanefit-search.js, and does not modify the page. The index is a
-- script because a page opened from disk may not fetch a file.

local stringify = pandoc.utils.stringify

local function quote_js(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("[\0-\31]", " ") .. '"'
end

local function extract_text(block)
  local words = {}
  local function add_text(paragraph)
    table.insert(words, stringify(paragraph:walk({
      Math = function() return {} end})))
  end
  pandoc.Div(block):walk({Para = add_text, Plain = add_text})
  return table.concat(words, " ")
end

-- The name of a listing's file, or of another page.
local function is_navigation(block)
  local text = stringify(block)
  return text:match("^%S+%.[ch]pp$") or text:match("^Next:") or
         text:match("^Taught in:")
end

local function visit_terms(block, callback)
  local function visit_paragraph(paragraph)
    paragraph:walk({Span = function(span)
      if span.classes:includes("term") then
        callback(span.identifier, stringify(span), extract_text(paragraph))
      end
    end})
  end
  pandoc.Div(block):walk({Para = visit_paragraph, Plain = visit_paragraph})
end

-- A link with no address is a definition: see symbols.cpp.
local function visit_definitions(code, callback)
  local lines = {}
  for line in (code.text .. "\n"):gmatch("(.-)\n") do
    table.insert(lines, line)
  end
  local links = code.attributes.links or ""
  for number, column, length in links:gmatch("(%d+),(%d+),(%d+), ") do
    local line = lines[tonumber(number) - tonumber(code.attributes.first) + 1]
    callback(code.identifier .. "-" .. number,
           line:sub(column + 1, column + length), line)
  end
end

function Pandoc(document)
  local name = stringify(document.meta.name)
  if name == "index" or name == "glossary" or name == "search" then
    return nil  -- they only repeat other pages
  end
  local directory = pandoc.path.directory(PANDOC_STATE.output_file)
  local index = assert(io.open(directory .. "/lanefit-index.js", "a"))
  local page = stringify(document.blocks[1])
  local function make_entry_writer(kind)
    return function(anchor, title, text)
      assert(index:write(
        ("(self.bookIndex ??= []).push({kind:%s,page:%s,address:%s,title:%s," ..
         "text:%s});\n"):format(quote_js(kind), quote_js(page),
          quote_js(name .. ".html#" .. anchor), quote_js(title), quote_js(text))))
    end
  end

  local sections = pandoc.List()
  for _, block in ipairs(document.blocks) do
    if block.t == "Header" then
      sections:insert({heading = block, words = pandoc.List()})
    elseif block.t == "CodeBlock" then
      visit_definitions(block, make_entry_writer("name"))
    elseif not is_navigation(block) then
      sections[#sections].words:insert(extract_text(block))
      visit_terms(block, make_entry_writer("term"))
    end
  end
  local write_entry = make_entry_writer(name:match("^%d") and "lesson" or "other")
  for i, section in ipairs(sections) do
    if #section.words > 0 then
      write_entry(i == 1 and "" or section.heading.identifier,
                  stringify(section.heading), table.concat(section.words, " "))
    end
  end
  assert(index:close())
end
