# A new input updates, also to another type, from null and to null.
resource "terraform_data" "a" {
  input = { n = "1", l = [] }
}

resource "terraform_data" "b" {
  triggers_replace = [terraform_data.a.id]
}

resource "terraform_data" "c" {
  input = toset(["b", "a"])
}

resource "null_resource" "old" {
  triggers = { k = "v" }
}

output "b" {
  value = terraform_data.b.output
}
