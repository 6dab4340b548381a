"""Build the book as a site in _docs, from the notebooks' saved outputs. Needs Quarto on the PATH.

`nbdev_docs` would not do: it runs the exported cells and then hides them, and their code is the lesson.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
NBS, SITE = ROOT / "nbs", ROOT / "_docs"
REFERENCE = "manual/reference.ipynb"  # the only page that is run, so that it shows the code as it is now
NBDEV_DIRECTIVE = re.compile(r"^#\| *\w+(?: .*)?$\n?", re.MULTILINE)  # Quarto's own have a colon after the name


def read(path: Path) -> Any:
    """Read a notebook, with each cell's source as one string."""
    notebook = json.loads(path.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def book_files() -> list[str]:
    """List the files in nbs and below. Like nbdev, pass over names that start with a dot or an underscore."""
    paths = (path.relative_to(NBS) for path in NBS.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths if not any(part[0] in "._" for part in path.parts))


def write_page(source: Path, target: Path) -> None:
    """Copy a notebook without its hidden cells and nbdev's directives, and with its heading as Quarto's title."""
    notebook = read(source)
    first, *rest = notebook["cells"]
    heading = re.fullmatch(r"# (.+)\n\n> (.+)\s*", first["source"])
    if not heading:
        sys.exit(f'{source.name} must start with a cell of "# Title", an empty line and "> Summary"')
    first.update(cell_type="raw", source=f"---\ntitle: {json.dumps(heading[1])}\n")
    first["source"] += f"subtitle: {json.dumps(heading[2])}\n---"
    cells = [first, *(cell for cell in rest if not re.search(r"^#\| *hide *$", cell["source"], re.MULTILINE))]
    for cell in cells:
        cell["source"] = NBDEV_DIRECTIVE.sub("", cell["source"]).splitlines(keepends=True)
        for output in cell.get("outputs", []):  # a widget needs a running Python, so show its text
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    notebook["cells"] = [cell for cell in cells if cell["source"]]
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(json.dumps(notebook), encoding="utf-8")


def by_folder(pages: list[str], depth: int = 0) -> list[Any]:
    """Arrange a folder's pages for the sidebar: its own first, and then a section for each folder in it."""
    own = []
    folders: dict[str, list[str]] = {}
    for page in pages:
        name, *below = page.split("/")[depth:]
        if below:
            folders.setdefault(name if depth else name.capitalize(), []).append(page)
        else:
            own.append(page)
    return [*own, *({"section": name, "contents": by_folder(inside, depth + 1)} for name, inside in folders.items())]


def sidebar(pages: list[str]) -> list[Any]:
    """Group the pages as the table of chapters in index.ipynb does. Any that it lacks follow, folder by folder."""
    index = "\n\n".join(cell["source"] for cell in read(NBS / "index.ipynb")["cells"])
    table = index.partition("| Part | Chapters |\n")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| (.+?) \| (.+) \|$", table, re.MULTILINE)
    if not rows:
        sys.exit('index.ipynb has no table headed "| Part | Chapters |", from which the sidebar is made')
    parts = {part: re.findall(r"\]\(([^()#]+\.ipynb)[)#]", links) for part, links in rows}
    listed = {page for found in parts.values() for page in found}
    if missing := listed - set(pages):
        sys.exit(f"index.ipynb lists chapters that do not exist: {', '.join(sorted(missing))}")
    # Without the backslash, "II. Convolutions" would be read as a numbered list.
    sections = [{"section": part.replace(".", r"\."), "contents": found} for part, found in parts.items() if found]
    others = sorted(set(pages) - listed - {"index.ipynb"})
    return [{"text": "Start", "href": "index.ipynb"}, *sections, *by_folder(others)]


def faults(site: Path) -> list[str]:
    """List the links to a file or heading that the site lacks, and the formulas that were left as LaTeX."""
    pages = {path.resolve(): path.read_text(encoding="utf-8") for path in sorted(site.rglob("*.html"))}
    found = []
    for page, text in pages.items():
        name = page.relative_to(site.resolve())
        markup = re.sub(r"(<script[^>]*>).*?</script>", r"\1", text, flags=re.DOTALL)
        for link in sorted(set(re.findall(r'<\w+\s[^<>]*?\b(?:href|src)="([^"]*)"', markup))):
            url = urlsplit(unescape(link))
            if url.scheme or url.netloc:
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            if not target.exists() or (url.fragment and f'id="{unquote(url.fragment)}"' not in pages.get(target, "")):
                found.append(f"{name}: broken link to {link}")
        found += [f"{name}: unrendered {tex}" for tex in re.findall(r'<span class="math [^>]*>([^<]*)', markup)]
    return found


def main() -> int:
    """Build the site, check it, and return the exit status."""
    quarto = shutil.which("quarto")
    if not quarto:
        sys.exit("Quarto is not on the PATH: see https://quarto.org/docs/get-started/")
    files = book_files()
    pages = [name for name in files if name.endswith(".ipynb")]
    with tempfile.TemporaryDirectory() as folder:
        stage = Path(folder)
        exec_nb = Path(sys.executable).parent / "exec_nb"
        (stage / REFERENCE).parent.mkdir()
        subprocess.run([exec_nb, NBS / REFERENCE, "--dest", stage / REFERENCE, "--exc_stop"], check=True)
        for page in pages:
            write_page((stage if page == REFERENCE else NBS) / page, stage / page)
        for name in set(files) - set(pages):  # Quarto publishes those that a page links to
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(NBS / name, stage / name)
        (stage / "sidebar.yml").write_text(json.dumps({"website": {"sidebar": {"contents": sidebar(pages)}}}))
        shutil.copy(ROOT / "tools" / "site.yml", stage / "_quarto.yml")
        shutil.copy(ROOT / "tools" / "site.css", stage)
        subprocess.run([quarto, "render", "--no-execute"], cwd=stage, check=True)
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.move(stage / "_docs", SITE)
    found = faults(SITE)
    print("\n".join(found) or f"Built {len(pages)} pages. To read them: python -m http.server -b 127.0.0.1 -d _docs")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
