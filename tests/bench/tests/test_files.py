"""Reading reports and traces, and putting a folder back."""

import shutil

from harness import mirror
from harness.baseline import traced_file_names
from harness.junit import read_outcomes


def test_invocations_merge_into_their_method(tmp_path):
    (tmp_path / "whole.xml").write_text("""<testsuite>
      <testcase classname="a.T" name="each(int)[1]"><error/></testcase>
      <testcase classname="a.T" name="each(int)[2]"/>
      <testcase classname="a.T" name="retried"><flakyFailure/></testcase>
      <testcase classname="a.T$In" name="off"><skipped/></testcase>
      <testcase classname="a.T" name="fine()"/>
      <testcase classname="a.U" name="a.U"><error/></testcase>
    </testsuite>""")
    (tmp_path / "cut.xml").write_text('<testsuite><testcase classname="a.V" name="x"')
    assert read_outcomes(tmp_path.glob("*.xml")) == {
        "a.T#each": "failed",
        "a.T#retried": "failed",
        "a.T$In#off": "skipped",
        "a.T#fine": "passed",
        "a.U#": "failed",
    }


def test_a_trace_gives_the_last_part_of_each_path():
    path = "".join(f"\\x{byte:02x}" for byte in "/p/Café.class".encode())
    assert traced_file_names(f'7 openat(AT_FDCWD, "{path}", O_RDONLY) = 4') == {"Café.class"}


def test_damage_is_seen_and_undone(tmp_path):
    pristine, copy = tmp_path / "pristine", tmp_path / "copy"
    (pristine / "deep").mkdir(parents=True)
    for name in ("same", "edited", "deep/file"):
        (pristine / name).write_text("old")
    (pristine / "link").symlink_to("deep")
    mirror.restore(pristine, copy)

    (copy / "same").write_text("old")
    (copy / "edited").write_text("new")
    assert mirror.changed_files(pristine, copy) == {"edited"}

    shutil.rmtree(copy / "deep")
    (copy / "deep").write_text("no folder")
    (copy / "litter").mkdir()
    (copy / "litter" / "link").symlink_to(pristine)
    assert mirror.changed_files(pristine, copy) is None

    mirror.restore(pristine, copy)
    assert mirror.changed_files(pristine, copy) == set()
    assert (copy / "link" / "file").read_text() == "old"
    assert (copy / "edited").stat().st_mtime_ns == (pristine / "edited").stat().st_mtime_ns
