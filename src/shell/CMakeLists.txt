proofgate_module(shell USES base)
proofgate_embed(shell shell_programs programs.txt)
