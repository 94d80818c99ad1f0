// The printout. All of a game's text arrives as JSON strings, so none of it is read as markup.
#let (data, svgs) = json(bytes(sys.inputs.data))
#let pictures = svgs.map(bytes)
#let picture(number, ..size) = image(pictures.at(number), format: "svg", ..size)
#let grey = luma(85)

#let scale-line = box(width: 100mm, height: 2.5mm, {
  place(bottom, line(length: 100mm, stroke: 0.6pt))
  for at in range(11) {
    let length = if calc.rem(at, 5) == 0 { 2.5mm } else { 1.3mm }
    place(bottom, dx: at * 10mm, line(angle: 90deg, length: length, stroke: 0.5pt))
  }
})

#let footer = context place(bottom + left, dx: 12mm, dy: -8.5mm, block(width: page.width - 24mm, {
  set text(7.5pt, fill: grey)
  scale-line
  h(2mm)
  [This line is 100 mm (3#h(0.2em)15/16 in) long.]
  h(1fr)
  counter(page).display()
}))

#set document(title: data.title, date: none)
#set text(font: "DejaVu Sans", size: 8.8pt, lang: "en")
#set par(leading: 0.55em, spacing: 0.85em)
#set list(spacing: 0.7em)
#set page(
  width: data.paper.width * 1mm,
  height: data.paper.height * 1mm,
  margin: (x: 14mm, top: 14mm, bottom: 18mm),
  foreground: footer,
)
// A word that is wider than a column may break anywhere.
#show regex("\\S{48,}"): it => it.text.clusters().map(box).join(h(0pt, weak: true))
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): it => block(
  width: 100%, above: 1.3em, inset: (bottom: 2.5pt), stroke: (bottom: 0.7pt), sticky: true,
  text(11.5pt, it.body),
)

// The rulebook.

#let pages(first, last) = if first == last [#first] else [#first to #last]

#let how-to-print = context {
  let sheet = locate(<playtest>).page()
  let rows = (([The rules], pages(1, locate(<end-of-rules>).page())), ([A playtest sheet], [#sheet]))
  let first = locate(<end-of-playtest>).page() + 1
  first += 1 - calc.rem(first, 2)
  for (name, leaves) in data.batches {
    rows.push(([#name], pages(first, first + 2 * leaves.len() - 1)))
    first += 2 * leaves.len()
  }
  block(width: 100%, inset: 7pt, stroke: 0.5pt + grey, radius: 3pt, grid(
    columns: (1.5fr, 1fr), gutter: 7mm,
    [*How to print.* Use #data.paper.name paper at actual size, not "fit to page", and check the
      line at the foot of this page. Print on both sides, turning on the long edge. If your printer
      cannot, print the odd pages, turn the pile over and print the even ones. Card hides the
      fronts better than paper does.],
    grid(columns: (1fr, auto), row-gutter: 0.55em, align: (left, right), ..rows.flatten()),
  ))
}

#let illustration(figure) = block(breakable: false, width: 100%, {
  picture(figure.svg, width: if figure.is_wide { 100% } else { 74% }, alt: figure.caption)
  v(-0.35em)
  text(7.8pt, emph(figure.caption))
})

#let ruling-mark = box(
  inset: (x: 2.5pt), outset: (y: 2pt), radius: 2pt, fill: luma(222),
  text(7pt)[Our ruling],
)

#heading(level: 1, data.title)
#text(10pt, data.blurb)

#data.credit

#if data.changes.len() > 0 [*This variant.* #data.changes.join("; ").]

#how-to-print

#columns(2, gutter: 7mm, {
  if data.summary.len() > 0 {
    heading(level: 2)[In short]
    list(..data.summary)
  }
  if data.components.len() > 0 {
    heading(level: 2)[Components]
    list(..data.components)
    data.board.map(illustration).join()
  }
  for section in data.sections {
    heading(level: 2, section.title)
    for rule in section.rules {
      par({
        strong(rule.title + ".")
        if rule.ruling [ #ruling-mark]
        [ #rule.text]
        if rule.why != "" { text(7.8pt, fill: grey, emph[ Why: #rule.why]) }
      })
    }
    section.figures.map(illustration).join()
  }
  [#metadata(none) <end-of-rules>]
})

// The playtest sheet.

#pagebreak(to: "odd")
#let blank(label) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, align: bottom, inset: (top: 4.5mm),
  label, line(length: 100%, stroke: 0.4pt),
)
#let lined(heads, columns, rows) = table(
  columns: columns, rows: (auto, 7.5mm), align: horizon, stroke: 0.4pt,
  table.header(..heads.map(strong)), ..rows.flatten(),
)

#heading(level: 2)[Playtest of #data.title] <playtest>
#if data.code != "" { text(7.5pt, font: "DejaVu Sans Mono", data.code.replace("\\n", "\\n\u{200b}")) }
#grid(
  columns: 4 * (1fr,), column-gutter: 5mm,
  ..("Date", "Began at", "Ended at", "Rounds").map(blank),
)
#lined(
  ("Seat", "Player", "Games before", "Went first", "Won", "Fun, 1 to 5"),
  (auto, 1fr, auto, auto, auto, auto),
  data.seats.map(name => (name, ..5 * ([],))),
)
#blank[How it ended]
#lined(
  ("Round", "What happened, or which rule was unclear"),
  (auto, 1fr),
  calc.max(23 - data.seats.len(), 4) * (([], []),),
)
#for question in ("The best moment", "Where it dragged", "One thing to change") { blank(question) }
#metadata(none) <end-of-playtest>

// The sheets to cut up. Each has a front and a back, so the whole file prints in one go.

#let at(patch, body) = place(top + left, dx: patch.x * 1mm, dy: patch.y * 1mm, body)

#let shrunk(width, height, size, body) = context {
  let size = size
  while size > 4pt and measure(block(width: width, text(size, body))).height > height {
    size -= 0.25pt
  }
  block(width: width, height: height, clip: true, outset: (bottom: 0.8mm), text(size, body))
}

#let card(face, width, height) = {
  let words = {
    set par(spacing: 0.75em, leading: 0.45em)
    par(text(1.2em, strong(face.title)))
    face.text.split("\n").map(par).join()
  }
  let (width, height) = (width - 2mm, height - 2mm)
  pad(1mm, if face.svg == none {
    shrunk(width, height, 10pt, words)
  } else if width > height {
    let side = calc.min(height, width * 0.3)
    let beside = shrunk(width - side - 1.5mm, height, 9pt, words)
    grid(columns: 2, gutter: 1.5mm, picture(face.svg, width: side), beside)
  } else {
    let side = calc.min(width, height * 0.45)
    set align(center)
    stack(spacing: 2mm, picture(face.svg, width: side), shrunk(width, height - side - 2mm, 10pt, words))
  })
}

#let pens = (
  mark: 0.5pt + black,
  cut: 0.2pt + luma(140),
  overlap: (thickness: 0.7pt, paint: black, dash: "dashed"),
)

#let side(contents) = page(margin: 0mm, {
  let heading = if contents.heading == "" [This side is blank on purpose.] else { contents.heading }
  place(top + left, dx: 12mm, dy: 9mm, text(8pt, fill: grey, heading))
  for (patch, svg, is_turned) in contents.pictures {
    let (width, height) = (patch.width * 1mm, patch.height * 1mm)
    at(patch, if is_turned {
      rotate(90deg, reflow: true, box(width: height, height: width, picture(svg, width: height, height: width, fit: "stretch")))
    } else {
      picture(svg, width: width, height: height, fit: "stretch")
    })
  }
  for writing in contents.writings {
    let (width, height) = (writing.patch.width * 1mm, writing.patch.height * 1mm)
    at(writing.patch, if writing.is_card { card(writing, width, height) } else {
      shrunk(width, height, 8.5pt, [#strong(writing.title) #writing.text])
    })
  }
  for (x, y, to_x, to_y, kind) in contents.strokes {
    place(top + left, line(start: (x * 1mm, y * 1mm), end: (to_x * 1mm, to_y * 1mm), stroke: pens.at(kind)))
  }
})

#pagebreak(to: "odd")
#for (_, leaves) in data.batches {
  for leaf in leaves {
    side(leaf.front)
    side(leaf.back)
  }
}
