# Inputs of several types, and a null_resource to move later.
resource "terraform_data" "a" {
  input = { n = 1, l = ["x"] }
}

resource "terraform_data" "b" {
  input            = terraform_data.a.output.n
  triggers_replace = [terraform_data.a.id]
}

resource "terraform_data" "c" {
}

resource "null_resource" "old" {
  triggers = { k = "v" }
}

output "b" {
  value = terraform_data.b.output
}
