-- Formulas as MathML, which needs no script, and tables that can fold up on a phone.

local function mathml(formula)
  local page = pandoc.Pandoc({ pandoc.Plain({ formula }) })
  local html = pandoc.write(page, "html", { html_math_method = "mathml", wrap_text = "none" })
  -- The TeX source would show in search results.
  html = html:gsub("<annotation.-</annotation>", "")
  -- Chromium sets no space round "log" and its like, so mark them for the style sheet.
  html = html:gsub('<mrow><mi mathvariant="normal">([^<]*)</mi><mo>&#8289;</mo></mrow>',
    '<mi class="operator" mathvariant="normal">%1</mi>')
  return pandoc.RawInline("html", (html:gsub("%s+$", "")))
end

-- Pandoc's MathML drops \tag, so set each equation's number beside it as text.
local function numbered(formula)
  local _, tags = formula.text:gsub("\\tag%s*%b{}", "")
  if tags > 1 then
    formula.text = formula.text:gsub("\\tag%s*(%b{})", function(tag)
      return "\\qquad\\text{(" .. tag:sub(2, -2) .. ")}"
    end)
  end
  local tag = formula.text:match("\\tag%s*(%b{})")
  formula.text = formula.text:gsub("\\tag%s*%b{}", "")
  local parts = { pandoc.Span(mathml(formula), { class = "formula" }) }
  if tag then table.insert(parts, pandoc.Span("(" .. tag:sub(2, -2) .. ")", { class = "number" })) end
  return pandoc.Span(parts, { class = "equation" })
end

function Math(formula)
  if formula.mathtype == "DisplayMath" then return numbered(formula) end
  return pandoc.Span(mathml(formula), { class = "formula" })
end

-- A table of sentences becomes a list of cards on a narrow screen, each cell under its heading.
function Table(grid)
  if grid.classes:includes("dataframe") then return nil end
  local headings, wordy = grid.head.rows[1], false
  for _, body in ipairs(grid.bodies) do
    for _, row in ipairs(body.body) do
      local length = 0
      for column, cell in ipairs(row.cells) do
        length = length + #pandoc.utils.stringify(cell.contents)
        local heading = headings and pandoc.utils.stringify(headings.cells[column].contents) or ""
        if column > 1 and heading ~= "" and #cell.contents == 1 and cell.contents[1].t == "Plain" then
          cell.contents[1].content:insert(1, pandoc.Span({}, { ["data-heading"] = heading }))
        end
      end
      wordy = wordy or length > 45
    end
  end
  return pandoc.Div(grid, { class = wordy and "grid-of-words" or "grid-of-numbers" })
end
