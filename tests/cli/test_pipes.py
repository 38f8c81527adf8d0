"""The installed program between pipes, which Windows gives a code page and errors of its own."""

import os
import subprocess

NOTE = "Dvořák owes 林 5 €"


def test_text_passes_through_pipes_as_utf_8(program, campaign):
    subprocess.run([program, "do", "saga", "-"], input=f'note "{NOTE}"\r\n'.encode(), capture_output=True, check=True)
    printed = subprocess.check_output([program, "export", "saga"])
    assert NOTE.encode() in printed and b"\r" not in printed


def test_a_pipe_that_nobody_reads_ends_the_program_quietly(program, campaign):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as unread:
        result = subprocess.run([program, "show", "saga"], stdout=unread, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"")
