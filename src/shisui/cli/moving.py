from shisui.cli.output import progress_bar, remark


def move() -> None:
    """Move the embedded installation to the empty PostgreSQL database in SHISUI_DATABASE_URL.

    Stop the site first. The SQLite files are left as they are, and a move that is cut short leaves the database empty.
    """
    from shisui.site.startup import open_unchanged

    open_unchanged()
    from shisui.site import moving

    with progress_bar() as bar:
        task = bar.add_task("Starting", total=None)
        counts = moving.move(lambda table: bar.update(task, description=table, advance=1))
    remark(f"Moved {sum(counts.values()):,} rows in {len(counts)} tables, and checked each table's count.")
    remark("Keep SHISUI_DATA as it is, and start Shisui with SHISUI_DATABASE_URL set.")
