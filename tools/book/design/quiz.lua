-- A pandoc filter for guesses and questions. It collapses whatever would reveal
-- the answer, and records the answer for lanefit-quiz.js.

local stringify = pandoc.utils.stringify

local function is_callout(block, title)
  return block.t == "BlockQuote" and
         stringify(block.content[1].content[1]) == title .. ":"
end

local function is_choices(block)
  return block.t == "BulletList" and stringify(block.content[1]):match("^a%) ")
end

local function is_html(block, pattern)
  return block and block.t == "RawBlock" and block.text:match(pattern)
end

local function make_html(text)
  return pandoc.RawBlock("html", text)
end

-- A result reads "b) Neither", "2.19×." or "1.93 digits."
local function parse_answer(result)
  local text = stringify(result):gsub("^Measured: ", "")
  local letter = text:match("^(%a)%) ")
  if letter then
    return {class = "quiz", ["data-answer"] = letter}
  end
  local number, unit = text:match("^(%-?[%d,.]*%de?[-+%d]*) ?(.-)%.$")
  return {class = "quiz", ["data-measured"] = (number or ""):gsub(",", ""),
          ["data-unit"] = unit or ""}
end

-- After a guess and its choices, everything is evidence until the end of the
-- section or the next guess. Returns the quiz and the index that follows it.
local function parse_guess(blocks, index)
  local quiz, answer = pandoc.List({blocks[index]}), {class = "quiz"}
  index = index + 1
  if blocks[index] and is_choices(blocks[index]) then
    quiz:insert(blocks[index])
    index = index + 1
  end
  quiz:insert(make_html("<details><summary>What was measured</summary>"))
  while blocks[index] and blocks[index].t ~= "Header" and
        not is_callout(blocks[index], "Guess first") do
    if is_callout(blocks[index], "Measured") then
      answer = parse_answer(blocks[index])
    end
    quiz:insert(blocks[index])
    index = index + 1
  end
  quiz:insert(make_html("</details>"))
  return pandoc.Div(quiz, answer), index
end

-- Choices, then a collapsed paragraph that starts with "(b)".
local function parse_question(blocks, index)
  local letter = stringify(blocks[index + 2]):match("^%((%a)%)")
  return pandoc.Div({table.unpack(blocks, index, index + 3)},
                    {class = "quiz", ["data-answer"] = letter}), index + 4
end

local function Pandoc(document)
  local blocks, result, index = document.blocks, pandoc.List(), 1
  while blocks[index] do
    local block, next_index = blocks[index], index + 1
    if is_callout(block, "Guess first") then
      block, next_index = parse_guess(blocks, index)
    elseif is_choices(block) and is_html(blocks[index + 1], "^<details>") then
      block, next_index = parse_question(blocks, index)
    end
    result:insert(block)
    index = next_index
  end
  return pandoc.Pandoc(result, document.meta)
end

local function BulletList(list)
  if is_choices(list) then
    return pandoc.Div({list}, {class = "choices"})
  end
end

return {{Pandoc = Pandoc}, {BulletList = BulletList}}
