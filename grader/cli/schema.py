"""`grade schema`."""

import click


@click.command()
def command() -> None:
    """Print the JSON Schema of an exercise. After an upgrade: grade schema > exercises/schema.json"""
    from grader.authoring.schema import schema_text

    click.echo(schema_text(), nl=False)
