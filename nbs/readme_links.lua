-- README.md lies one folder above the notebook that it is made from.
function Link(link)
  if quarto.doc.is_format("gfm") and link.target:match("^[%w_/]+%.ipynb$") then
    link.target = "nbs/" .. link.target
  end
  return link
end
