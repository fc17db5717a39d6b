"""Tell mypy that abs keeps its argument's type. Alone, it makes `object` of `float | Fraction`."""

from mypy.plugin import Plugin


def same_type(call):
    return call.default_signature.copy_modified(arg_types=[call.default_signature.ret_type])


class Abs(Plugin):
    def get_function_signature_hook(self, name):
        return same_type if name == "builtins.abs" else None


def plugin(version):
    return Abs
