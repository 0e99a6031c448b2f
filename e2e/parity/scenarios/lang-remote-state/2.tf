# There is no such state.
# expect: plan-error
data "terraform_remote_state" "other" {
  backend  = "local"
  config   = { path = "missing.json" }
  defaults = { extra = 1, plain = "unused" }
}

resource "terraform_data" "plain" {
  input = [data.terraform_remote_state.other.outputs.plain, data.terraform_remote_state.other.outputs.extra]
}

resource "terraform_data" "secret" {
  input = data.terraform_remote_state.other.outputs.secret
}
