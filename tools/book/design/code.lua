-- A pandoc filter for C++. pandoc highlights the code; this gives each line
-- its indentation, and in a whole file its number and its links. The attributes
-- come from source_pages.cpp and symbols.cpp.

local function highlight_lines(code)
  local block = pandoc.CodeBlock(code, {class = "cpp"})
  local html = pandoc.write(pandoc.Pandoc({block}), "html", {wrap_text = "none"})
  local lines = {}
  for line in (html:match("<code.->(.*)</code>") .. "\n"):gmatch("(.-)\n") do
    table.insert(lines, line:match("^<span.-</a>(.*)</span>$"))
  end
  return lines
end

-- For each line, the tags to put before and after each column.
local function parse_links(links)
  local tags = {}
  for line, column, length, address in links:gmatch("(%d+),(%d+),(%d+),(%S*)") do
    line, column = tonumber(line), tonumber(column)
    tags[line] = tags[line] or {before = {}, after = {}}
    local is_link = address ~= ""
    tags[line].before[column] =
      is_link and '<a href="' .. address .. '">' or "<dfn>"
    tags[line].after[column + tonumber(length) - 1] =
      is_link and "</a>" or "</dfn>"
  end
  return tags
end

-- In HTML a tag takes no column, and an entity such as &lt; takes one.
local function insert_tags(html, tags)
  local pieces, offset, column = {}, 1, 0
  while offset <= #html do
    local piece = html:match("^<.->", offset) or html:match("^&.-;", offset) or
                  html:sub(offset, offset)
    offset = offset + #piece
    if piece:sub(1, 1) ~= "<" then
      piece = (tags.before[column] or "") .. piece .. (tags.after[column] or "")
      column = column + 1
    end
    table.insert(pieces, piece)
  end
  return table.concat(pieces)
end

function CodeBlock(block)
  if not block.classes:includes("cpp") then
    return nil
  end
  local id, attributes = block.identifier, block.attributes
  local tags = parse_links(attributes.links or "")
  local lines = {}
  for i, html in ipairs(highlight_lines(block.text)) do
    local number = tonumber(attributes.first or 1) + i - 1
    if not (attributes.hidden or ""):find(" " .. number .. " ") then
      local anchor = id == "" and "" or
                    (' id="%s-%d" data-number="%d"'):format(id, number, number)
      table.insert(lines,
        ('<span class="line"%s style="--indent:%d">%s\n</span>'):format(
          anchor, #html:gsub("<.->", ""):match("^ *"),
          tags[number] and insert_tags(html, tags[number]) or html))
    end
  end
  local kind = id == "" and 'class="excerpt"' or 'class="file" id="' .. id .. '"'
  return pandoc.RawBlock("html",
    ("<pre %s><code>%s</code></pre>"):format(kind, table.concat(lines)))
end
